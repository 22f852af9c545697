/** @file lanes.h
 *  @brief One register of a warp: a value for each of its 32 threads. */
#pragma once
#include <stdint.h>

enum { WARP_SIZE = 32 };

typedef uint32_t lane_mask;
#define ALL_LANES 0xffffffffu

/** Only as much of it exists as its member needs. Values of 8 and 16 bits sit in the low end of
 *  #u32, with anything above them. */
typedef union {
    uint32_t u32[WARP_SIZE]; /**< 32 bits or fewer. */
    uint64_t u64[WARP_SIZE];
    float f32[WARP_SIZE];  /**< The same bytes as #u32. */
    double f64[WARP_SIZE]; /**< The same bytes as #u64. */
    lane_mask mask;        /**< A predicate. */
} lanes;

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name to declare.
/** Loops over every lane. No iteration may read what another writes. */
#ifdef __clang__
#define FOR_ALL_LANES(lane) for (int lane = 0; (lane) < WARP_SIZE; (lane)++)
#else
#define FOR_ALL_LANES(lane) _Pragma("GCC ivdep") for (int lane = 0; (lane) < WARP_SIZE; (lane)++)
#endif

/** Loops over the lanes in @p set, lowest first. */
#define FOR_EACH_LANE(lane, set)              \
    for (lane_mask lane##_left = (set), lane; \
         lane##_left && ((lane) = lane_first(lane##_left), 1); lane##_left &= lane##_left - 1)
// NOLINTEND(bugprone-macro-parentheses)

/** `1 << lane`, as a table, because a loop that reads it vectorises on any processor. */
static const lane_mask lane_bit[WARP_SIZE] = {
    1U << 0,  1U << 1,  1U << 2,  1U << 3,  1U << 4,  1U << 5,  1U << 6,  1U << 7,
    1U << 8,  1U << 9,  1U << 10, 1U << 11, 1U << 12, 1U << 13, 1U << 14, 1U << 15,
    1U << 16, 1U << 17, 1U << 18, 1U << 19, 1U << 20, 1U << 21, 1U << 22, 1U << 23,
    1U << 24, 1U << 25, 1U << 26, 1U << 27, 1U << 28, 1U << 29, 1U << 30, 1U << 31};

static inline unsigned lane_first(lane_mask set)
{
    return (unsigned)__builtin_ctz(set);
}

static inline unsigned lane_last(lane_mask set)
{
    return WARP_SIZE - 1 - (unsigned)__builtin_clz(set);
}

static inline unsigned lane_count(lane_mask set)
{
    return (unsigned)__builtin_popcount(set);
}

/** @return One lane of a register whose lanes are @p width bytes wide; 0 is a predicate. */
static inline uint64_t lane_get(const lanes *from, unsigned width, unsigned lane)
{
    return width == 8 ? from->u64[lane] : width ? from->u32[lane] : from->mask >> lane & 1;
}

static inline void lane_set(lanes *to, unsigned width, unsigned lane, uint64_t value)
{
    if (width == 8)
        to->u64[lane] = value;
    else if (width)
        to->u32[lane] = (uint32_t)value;
    else
        to->mask = (to->mask & ~lane_bit[lane]) | (value ? lane_bit[lane] : 0);
}

static inline void lanes_blend(lanes *to, const lanes *from, unsigned width, lane_mask set)
{
    if (width == 8) {
        FOR_ALL_LANES (lane) {
            uint64_t take = (uint64_t)(int64_t)(set & lane_bit[lane] ? -1 : 0);
            to->u64[lane] = (from->u64[lane] & take) | (to->u64[lane] & ~take);
        }
    } else if (width) {
        FOR_ALL_LANES (lane) {
            uint32_t take = set & lane_bit[lane] ? UINT32_MAX : 0;
            to->u32[lane] = (from->u32[lane] & take) | (to->u32[lane] & ~take);
        }
    } else {
        to->mask = (to->mask & ~set) | (from->mask & set);
    }
}

static inline void lanes_fill(lanes *to, unsigned width, uint64_t value)
{
    if (width == 8) {
        FOR_ALL_LANES (lane)
            to->u64[lane] = value;
    } else if (width) {
        FOR_ALL_LANES (lane)
            to->u32[lane] = (uint32_t)value;
    } else {
        to->mask = value ? ALL_LANES : 0;
    }
}
