#include "sim/timing/cache.h"

#include <string.h>

#include "base/alloc.h"

enum { WAYS = 16 };

cache cache_create(double size_bytes)
{
    size_t set_count = (size_t)(size_bytes / LINE_BYTES / WAYS) + 1;
    return (cache){alloc_zeroed(set_count * WAYS, sizeof(cache_line)), set_count};
}

/* A set is kept in the order of use, so the last one goes. */
cache_line *cache_use(cache *c, uint64_t key, cache_line *evicted)
{
    cache_line *set = &c->lines[(key >> 24 & UINT32_MAX) * c->set_count / (1ULL << 32) * WAYS];
    size_t way = 0;
    while (way < WAYS - 1 && set[way].key != key && set[way].key)
        way++;
    bool is_held = set[way].key == key;
    cache_line used = is_held ? set[way] : (cache_line){.key = key};
    *evicted = is_held ? (cache_line){0} : set[way];
    memmove(set + 1, set, way * sizeof *set);
    *set = used;
    return set;
}
