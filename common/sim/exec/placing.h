/** @file placing.h
 *  @brief Finds where the lanes of an access lie, and which of them side by side or in one place.
 */
#pragma once
#ifdef __AVX2__
#include <immintrin.h>
#endif

#include "sim/exec/steps.h"

/** @return The lanes, but for the first, whose value is @p step more than that of the one before.
 */
static inline lane_mask lanes_following_64(const uint64_t *values, uint64_t step)
{
    lane_mask found = 0;
#ifdef __AVX2__
    // The values were stored a moment ago, and a load that straddles two stores would stall.
    __m256i steps = _mm256_set1_epi64x((int64_t)step), earlier = steps;
    for (int lane = 0; lane < WARP_SIZE; lane += 4) {
        __m256i own = _mm256_loadu_si256((const __m256i *)(values + lane));
        __m256i turned = _mm256_permute4x64_epi64(own + steps, _MM_SHUFFLE(2, 1, 0, 3));
        __m256i follows = _mm256_cmpeq_epi64(own, _mm256_blend_epi32(turned, earlier, 3));
        found |= (lane_mask)_mm256_movemask_pd((__m256d)follows) << lane;
        earlier = turned;
    }
#else
    for (int lane = 1; lane < WARP_SIZE; lane++)
        found |= (lane_mask)(values[lane] - values[lane - 1] == step) << lane;
#endif
    return found & ~1U;
}

static inline lane_mask lanes_following_32(const uint32_t *values, uint32_t step)
{
    lane_mask found = 0;
#ifdef __AVX2__
    __m256i steps = _mm256_set1_epi32((int)step), earlier = steps;
    __m256i turn = _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6);
    for (int lane = 0; lane < WARP_SIZE; lane += 8) {
        __m256i own = _mm256_loadu_si256((const __m256i *)(values + lane));
        __m256i turned = _mm256_permutevar8x32_epi32(_mm256_add_epi32(own, steps), turn);
        __m256i follows = _mm256_cmpeq_epi32(own, _mm256_blend_epi32(turned, earlier, 1));
        found |= (lane_mask)_mm256_movemask_ps((__m256)follows) << lane;
        earlier = turned;
    }
#else
    for (int lane = 1; lane < WARP_SIZE; lane++)
        found |= (lane_mask)(values[lane] - values[lane - 1] == step) << lane;
#endif
    return found & ~1U;
}

/** Lists the runs that begin at @p starts, once the offsets and memory_access::run_starts are set.
 *  @return The offsets, combined by `|`. */
static inline __attribute__((always_inline)) size_t list_runs(memory_access *a, lane_mask starts,
                                                              size_t size_bytes)
{
    size_t lowest = SIZE_MAX, highest = 0, bits = 0;
    size_t stride = a->run_starts == a->active ? 0 : size_bytes;
    lane_run *next = a->runs;
    for (lane_mask left = a->active; starts; next++) {
        size_t offset = a->offset[lane_first(starts)];
        starts &= starts - 1;
        lane_mask set = left & ~(starts | -starts);
        size_t last = stride * (lane_count(set) - 1);
        *next = (lane_run){offset, (uint32_t)(last + size_bytes), set};
        left ^= set;
        bits |= offset;
        lowest = offset < lowest ? offset : lowest;
        highest = offset + last > highest ? offset + last : highest;
    }
    a->runs_end = next;
    a->extent = (byte_range){lowest, highest - lowest + size_bytes};
    return bits;
}

/** Sets all that follows from the offsets and memory_access::active, which must not be empty. */
static inline void find_runs(memory_access *a)
{
    lane_mask followers = a->active << 1;
    a->run_starts = a->active & ~(followers & lanes_following_64(a->offset, a->size_bytes));
    list_runs(a, a->run_starts, a->size_bytes);
}

static inline bool is_in_window(const kept_access *k)
{
    size_t within = k->access.extent.offset - k->window.offset;
    return within < k->window.size_bytes &&
           k->access.extent.size_bytes <= k->window.size_bytes - within;
}

/** Finds the buffer, or the array of its own block, at the first lane's address.
 *  @return The address of that, or 0. */
static inline __attribute__((always_inline)) uint64_t find_window(kept_access *k, const launch *l,
                                                                  uint64_t address, unsigned width)
{
    memory_access *a = &k->access;
    if (width == 8) {
        allocation *buffer = heap_find_simulated(l->request.heap, address);
        if (!buffer || !buffer->is_live)
            return 0;
        a->space = SPACE_GLOBAL;
        a->allocation = buffer;
        a->memory = &buffer->memory;
        k->window = (byte_range){0, buffer->memory.size_bytes};
        return buffer->address;
    }
    uint32_t number = (uint32_t)address >> SHARED_WINDOW_SHIFT;
    if (number > l->request.kernel->shared_count)
        return 0;
    a->space = SPACE_SHARED;
    a->allocation = NULL;
    a->memory = &a->warp->block->shared;
    k->window = l->shared_windows[number];
    return (number << SHARED_WINDOW_SHIFT) + SHARED_WINDOW_START;
}

/** The commonest case: all lanes are aligned and in one such window. Addresses are @p width bytes.
 *  @return Whether that is so; the rest of the access is then set. */
static inline __attribute__((always_inline)) bool place_together(kept_access *k, const launch *l,
                                                                 unsigned width, size_t size_bytes)
{
    memory_access *a = &k->access;
    const lanes *base = frame_slot(a->frame, a->op->in[0]);
    lane_mask active = a->active, followers = active << 1;
    uint64_t first = lane_get(base, width, lane_first(active)) + a->op->memory.offset;
    uint64_t start = find_window(k, l, first, width);
    if (!start)
        return false;
    uint64_t skew = start - k->window.offset, shift = a->op->memory.offset - skew, bits;
    lane_mask follows = width == 8 ? lanes_following_64(base->u64, size_bytes)
                                   : lanes_following_32(base->u32, (uint32_t)size_bytes);
    FOR_ALL_LANES (lane)
        a->offset[lane] = width == 8 ? base->u64[lane] + shift : base->u32[lane] + (uint32_t)shift;
    lane_mask starts = a->run_starts = active & ~(followers & follows);
    if (!(starts & (starts - 1))) {
        bits = width == 8 ? first - skew : (uint32_t)(first - skew);
        a->extent = (byte_range){bits, lane_count(active) * size_bytes};
        a->runs[0] = (lane_run){bits, (uint32_t)a->extent.size_bytes, active};
        a->runs_end = a->runs + 1;
    } else {
        if (starts == active)
            starts &= ~(followers & (width == 8 ? lanes_following_64(base->u64, 0)
                                                : lanes_following_32(base->u32, 0)));
        bits = list_runs(a, starts, size_bytes);
    }
    // With the highest bit clear in every offset, the end of no run has wrapped round.
    return !((bits | skew) & ((size_bytes - 1) | 1ULL << 63)) && is_in_window(k);
}

/** The same, for an op whose addresses are those of the kept one but for a constant. */
static inline __attribute__((always_inline)) bool place_again(kept_access *k, const op *o)
{
    memory_access *a = &k->access;
    size_t shift = o->memory.offset - a->op->memory.offset;
    a->op = o;
    if (!shift)
        return true;
    FOR_ALL_LANES (lane)
        a->offset[lane] += shift;
    for (lane_run *run = a->runs; run < a->runs_end; run++)
        run->offset += shift;
    a->extent.offset += shift;
    return is_in_window(k);
}
