#include "sim/ptx/types.h"

#include <string.h>

#include "base/alloc.h"

static int index_of(const char *const *names, size_t count, const char *name, size_t length)
{
    for (size_t i = 0; i < count; i++)
        if (strlen(names[i]) == length && memcmp(names[i], name, length) == 0)
            return (int)i;
    return -1;
}

ptx_type ptx_type_named(const char *name, size_t length)
{
    static const char *const in_bit_order[] = {"pred", "b8",  "b16",   "b32", "b64", "u8",
                                               "u16",  "u32", "u64",   "s8",  "s16", "s32",
                                               "s64",  "f16", "f16x2", "f32", "f64", "b128"};
    int bit = index_of(in_bit_order, COUNT_OF(in_bit_order), name, length);
    return bit < 0 ? TYPE_NONE : (ptx_type)(1 << bit);
}

unsigned ptx_type_bytes(ptx_type type)
{
    if (type & TYPES_INT8)
        return 1;
    if (type & TYPES_16)
        return 2;
    if (type & TYPES_32)
        return 4;
    if (type & TYPES_64)
        return 8;
    return type == TYPE_B128 ? 16 : 0;
}

ptx_space ptx_space_named(const char *name, size_t length)
{
    static const char *const in_order[] = {"global", "const", "shared", "local", "param"};
    const char *qualifier = memchr(name, ':', length); // As in "shared::cta".
    if (qualifier)
        length = (size_t)(qualifier - name);
    return (ptx_space)(1 + index_of(in_order, COUNT_OF(in_order), name, length));
}
