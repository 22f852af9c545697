#include "base/alloc.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *alloc_or_exit(void *block)
{
    if (!block) {
        fputs("warpup: this machine is out of memory\n", stderr);
        _Exit(3);
    }
    return block;
}

void *alloc_zeroed(size_t count, size_t element_bytes)
{
    return alloc_or_exit(calloc(count ? count : 1, element_bytes ? element_bytes : 1));
}

void *alloc_aligned(size_t alignment, size_t size_bytes)
{
    return memset(alloc_or_exit(aligned_alloc(alignment, size_bytes)), 0, size_bytes);
}

void *alloc_resize(void *block, size_t count, size_t element_bytes)
{
    return alloc_or_exit(reallocarray(block, count ? count : 1, element_bytes ? element_bytes : 1));
}

char *alloc_string(const char *string)
{
    return alloc_substring(string, strlen(string));
}

char *alloc_substring(const char *string, size_t length)
{
    return memcpy(alloc_zeroed(length + 1, 1), string, length);
}

void *alloc_grow(void *items, size_t count, size_t element_bytes)
{
    // The capacity is the next power of two, so it need not be stored.
    if ((count & (count - 1)) == 0)
        items = alloc_resize(items, count ? 2 * count : 1, element_bytes);
    memset((char *)items + count * element_bytes, 0, element_bytes);
    return items;
}
