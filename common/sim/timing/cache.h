/** @file cache.h
 *  @brief A set-associative cache of 128-byte lines, which keeps those that were used last. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LINE_BYTES = 128, SECTOR_BYTES = 32, WORD_BYTES = 4, SECTOR_WORDS = 8, LINE_WORDS = 32 };

/** Its masks have a bit for each word. */
typedef struct {
    uint64_t key; /**< 0 for none. */
    uint32_t valid, dirty;
    uint32_t filled_at; /**< For the user of the cache. */
    bool is_scattered;  /**< Likewise. */
} cache_line;

typedef struct {
    cache_line *lines;
    size_t set_count;
} cache;

/** The caller frees cache::lines. */
cache cache_create(double size_bytes);
/** @return The line of @p key, empty if it is new. Then @p evicted is the one that made room. */
cache_line *cache_use(cache *c, uint64_t key, cache_line *evicted);

/** @return A line's name, which is the same on every machine, and as good as random. */
static inline uint64_t line_key(uint64_t owner, uint64_t line)
{
    uint64_t x = (owner * 0xd1342543de82ef95 + line) * 0x9e3779b97f4a7c15;
    x = (x ^ x >> 32) * 0xd6e8feb86659fd93;
    return x | 1;
}

/** @return @p words, with all of each sector that they touch. */
static inline uint32_t whole_sectors(uint32_t words)
{
    uint32_t any = (((words & 0x7f7f7f7f) + 0x7f7f7f7f) | words) & 0x80808080;
    return (any >> 7) * 0xff;
}

static inline unsigned sector_count(uint32_t words)
{
    return (unsigned)__builtin_popcount(whole_sectors(words)) / SECTOR_WORDS;
}
