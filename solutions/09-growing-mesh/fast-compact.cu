/* Compaction in one pass. A block holds its tile in registers while it finds out, from the tiles
 * before it, where its words belong. */
#include <limits.h>

#include "cuda_check.h"
#include "fast_compact.h"

// The files in steps/ set these two otherwise, to show what each gains.
#ifndef WORDS_PER_THREAD
#define WORDS_PER_THREAD 32
#endif
#ifndef STATUS_SPACING
#define STATUS_SPACING 4 // A sector for each status, so that fewer blocks queue for the same line.
#endif

enum { WARP_SIZE = 32, WARP_COUNT = 16, BLOCK_SIZE = WARP_COUNT * WARP_SIZE };
enum { TILE_SIZE = BLOCK_SIZE * WORDS_PER_THREAD };

/* A count in the low half, and in the high half what it counts. The two are stored and loaded as
 * one, so nobody sees the one without the other, and no fence is needed. 0 says nothing yet. */
typedef unsigned long long Status;
static const Status OWN_COUNT = 1ULL << 32;     // The words kept in this tile.
static const Status RUNNING_TOTAL = 2ULL << 32; // Those in this tile and all before it.

static __device__ int warp_sum(int value)
{
    for (int distance = WARP_SIZE / 2; distance > 0; distance /= 2)
        value += __shfl_xor_sync(~0u, value, distance);
    return value;
}

/* For one whole warp. Publishes the tile's count, and returns how many words earlier tiles keep. */
static __device__ int look_back(volatile Status *statuses, int tile, int own_count)
{
    int lane = threadIdx.x % WARP_SIZE;
    if (lane == 0)
        statuses[tile * STATUS_SPACING] = OWN_COUNT | own_count;

    int kept_before = 0;
    unsigned total_lanes = 0;
    for (int earlier = tile - 1 - lane; total_lanes == 0; earlier -= WARP_SIZE) {
        Status status = RUNNING_TOTAL; // Nothing is kept before tile 0.
        if (earlier >= 0) {
            do
                status = statuses[earlier * STATUS_SPACING];
            while (status == 0);
        }
        // The nearest running total already holds what the lanes beyond it have read.
        total_lanes = __ballot_sync(~0u, (status & RUNNING_TOTAL) != 0);
        bool is_covered = total_lanes & ((1u << lane) - 1);
        kept_before += warp_sum(is_covered ? 0 : (int)status);
    }
    if (lane == 0)
        statuses[tile * STATUS_SPACING] = RUNNING_TOTAL | (kept_before + own_count);
    return kept_before;
}

/* A block compacts one tile. Each warp has a stretch of it, and reads that in rows of 32 words. */
static __global__ void __launch_bounds__(BLOCK_SIZE, 2)
    compact_tiles(unsigned *kept, int *kept_count, const unsigned *__restrict__ words, int n,
                  unsigned limit, int *next_tile, Status *statuses)
{
    __shared__ int tile, kept_before, warp_counts[WARP_COUNT];
    int lane = threadIdx.x % WARP_SIZE, warp = threadIdx.x / WARP_SIZE;
    // By ticket, and not by blockIdx: every tile that this one waits for has then been started.
    if (threadIdx.x == 0)
        tile = atomicAdd(next_tile, 1);
    __syncthreads(); // The ticket is there.

    int first = tile * TILE_SIZE + warp * WARP_SIZE * WORDS_PER_THREAD + lane;
    unsigned own[WORDS_PER_THREAD];
    int count = 0;
#pragma unroll // Only constant indices keep an array in registers.
    for (int row = 0; row < WORDS_PER_THREAD; row++) {
        int i = first + row * WARP_SIZE;
        own[row] = i < n ? words[i] : UINT_MAX; // No limit is above that.
        count += own[row] < limit;
    }
    count = warp_sum(count);
    if (lane == 0)
        warp_counts[warp] = count;
    __syncthreads(); // Every warp has counted.

    if (warp == 0) {
        int own_count = warp_sum(lane < WARP_COUNT ? warp_counts[lane] : 0);
        int before = look_back(statuses, tile, own_count);
        if (lane == 0)
            kept_before = before;
        if (lane == 0 && tile == gridDim.x - 1)
            *kept_count = before + own_count;
    }
    __syncthreads(); // The look-back is over.

    int place = kept_before;
    for (int w = 0; w < warp; w++)
        place += warp_counts[w];
#pragma unroll
    for (int row = 0; row < WORDS_PER_THREAD; row++) {
        unsigned keeping_lanes = __ballot_sync(~0u, own[row] < limit);
        if (own[row] < limit)
            kept[place + __popc(keeping_lanes & ((1u << lane) - 1))] = own[row];
        place += __popc(keeping_lanes);
    }
}

/* There is always a last tile, even if it is empty, to write the count. */
static int count_tiles(int n)
{
    return n / TILE_SIZE + 1;
}

enum { HEAD_BYTES = 128 }; // The ticket counter has a cache line to itself.

size_t keep_scratch_bytes(int n)
{
    return HEAD_BYTES + count_tiles(n) * sizeof(Status) * STATUS_SPACING;
}

void keep_below(unsigned *d_kept, int *d_kept_count, const unsigned *d_words, int n, unsigned limit,
                void *d_scratch)
{
    CUDA_CHECK(cudaMemsetAsync(d_scratch, 0, keep_scratch_bytes(n)));
    Status *d_statuses = (Status *)((char *)d_scratch + HEAD_BYTES);
    compact_tiles<<<count_tiles(n), BLOCK_SIZE>>>(d_kept, d_kept_count, d_words, n, limit,
                                                  (int *)d_scratch, d_statuses);
    CUDA_CHECK(cudaGetLastError());
}
