/** @file short_runs.h
 *  @brief Copies, fills and compares the few bytes that one warp touches. A call of the C library
 *         would take longer than the work. No size may be 0. */
#pragma once
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/** @cond */
/* Does STEP(bytes, at) for pieces that cover the size. The last may overlap the one before. */
#define FOR_PIECES(size_bytes, STEP)                          \
    if ((size_bytes) >= 32) {                                 \
        for (size_t at = 0; at + 32 < (size_bytes); at += 32) \
            STEP(32, at);                                     \
        STEP(32, (size_bytes)-32);                            \
    } else if ((size_bytes) == 4) {                           \
        STEP(4, 0);                                           \
    } else if ((size_bytes) >= 16) {                          \
        STEP(16, 0);                                          \
        STEP(16, (size_bytes)-16);                            \
    } else if ((size_bytes) >= 8) {                           \
        STEP(8, 0);                                           \
        STEP(8, (size_bytes)-8);                              \
    } else {                                                  \
        for (size_t at = 0; at < (size_bytes); at++)          \
            STEP(1, at);                                      \
    }

typedef uint64_t piece_32 __attribute__((vector_size(32), aligned(1), may_alias));
typedef uint64_t piece_16 __attribute__((vector_size(16), aligned(1), may_alias));
typedef uint64_t piece_8 __attribute__((aligned(1), may_alias));
typedef uint32_t piece_4 __attribute__((aligned(1), may_alias));
typedef uint8_t piece_1;
#define PIECE(bytes, start, at) (*(piece_##bytes *)((start) + (at)))

#define COPY(bytes, at) PIECE(bytes, to, at) = PIECE(bytes, from, at)
#define FILL(bytes, at) PIECE(bytes, to, at) = PIECE(bytes, (const uint8_t *)&pattern, 0)
#define COMPARE(bytes, at) \
    odd_##bytes |= PIECE(bytes, from, at) ^ PIECE(bytes, (const uint8_t *)&pattern, 0)
/** @endcond */

static inline __attribute__((always_inline)) void short_copy(uint8_t *to, const uint8_t *from,
                                                             size_t size_bytes)
{
    FOR_PIECES(size_bytes, COPY)
}

static inline __attribute__((always_inline)) void short_fill(uint8_t *to, uint8_t byte,
                                                             size_t size_bytes)
{
    piece_32 pattern = (piece_32){0} + byte * 0x0101010101010101U;
    FOR_PIECES(size_bytes, FILL)
}

static inline __attribute__((always_inline)) bool short_is_all(const uint8_t *from, uint8_t byte,
                                                               size_t size_bytes)
{
    piece_32 pattern = (piece_32){0} + byte * 0x0101010101010101U, odd_32 = {0};
    piece_16 odd_16 = {0};
    uint64_t odd_8 = 0, odd_4 = 0, odd_1 = 0;
    FOR_PIECES(size_bytes, COMPARE)
    if (size_bytes < 16)
        return !(odd_8 | odd_4 | odd_1);
    odd_16 |= (piece_16){odd_32[0], odd_32[1]} | (piece_16){odd_32[2], odd_32[3]};
    return !(odd_16[0] | odd_16[1]);
}

#undef FOR_PIECES
#undef PIECE
#undef COPY
#undef FILL
#undef COMPARE
