#include "sim/opcodes/opcode.h"

#include <string.h>

#include "sim/attributes.h"

#include "base/alloc.h"

const opcode *opcode_find(const char *name, ptx_type type)
{
    static const opcode *const tables[] = {bit_opcodes,   integer_opcodes, compare_opcodes,
                                           float_opcodes, convert_opcodes, video_opcodes};
    for (size_t t = 0; t < COUNT_OF(tables); t++)
        for (const opcode *row = tables[t]; row->name; row++)
            if ((row->types & type) && row->name[0] == name[0] && strcmp(row->name, name) == 0)
                return row;
    return NULL;
}

const op_step *step_stop(const op_step *s, UNUSED uint8_t *registers, UNUSED struct stepping *by)
{
    return s;
}
