// Expect no-progress: a block waits for one that cannot start until it has ended.
// Says: the last block first
#include <limits.h>

#include "cuda_check.h"
#include "fast_compact.h"

enum { WORDS_PER_THREAD = 32, STATUS_SPACING = 1 };
enum { WARP_SIZE = 32, WARP_COUNT = 16, BLOCK_SIZE = WARP_COUNT * WARP_SIZE };
enum { TILE_SIZE = BLOCK_SIZE * WORDS_PER_THREAD };

typedef unsigned long long Status;
static const Status OWN_COUNT = 1ULL << 32;
static const Status RUNNING_TOTAL = 2ULL << 32;

static __device__ int warp_sum(int value)
{
    for (int distance = WARP_SIZE / 2; distance > 0; distance /= 2)
        value += __shfl_xor_sync(~0u, value, distance);
    return value;
}

static __device__ int look_back(volatile Status *statuses, int tile, int own_count)
{
    int lane = threadIdx.x % WARP_SIZE;
    if (lane == 0)
        statuses[tile * STATUS_SPACING] = OWN_COUNT | own_count;

    int kept_before = 0;
    unsigned total_lanes = 0;
    for (int earlier = tile - 1 - lane; total_lanes == 0; earlier -= WARP_SIZE) {
        Status status = RUNNING_TOTAL;
        if (earlier >= 0) {
            do
                status = statuses[earlier * STATUS_SPACING];
            while (status == 0);
        }
        total_lanes = __ballot_sync(~0u, (status & RUNNING_TOTAL) != 0);
        bool is_covered = total_lanes & ((1u << lane) - 1);
        kept_before += warp_sum(is_covered ? 0 : (int)status);
    }
    if (lane == 0)
        statuses[tile * STATUS_SPACING] = RUNNING_TOTAL | (kept_before + own_count);
    return kept_before;
}

static __global__ void __launch_bounds__(BLOCK_SIZE, 2)
    compact_tiles(unsigned *kept, int *kept_count, const unsigned *__restrict__ words, int n,
                  unsigned limit, int *next_tile, Status *statuses)
{
    __shared__ int tile, kept_before, warp_counts[WARP_COUNT];
    int lane = threadIdx.x % WARP_SIZE, warp = threadIdx.x / WARP_SIZE;
    if (threadIdx.x == 0)
        tile = blockIdx.x;
    __syncthreads();

    int first = tile * TILE_SIZE + warp * WARP_SIZE * WORDS_PER_THREAD + lane;
    unsigned own[WORDS_PER_THREAD];
    int count = 0;
#pragma unroll
    for (int row = 0; row < WORDS_PER_THREAD; row++) {
        int i = first + row * WARP_SIZE;
        own[row] = i < n ? words[i] : UINT_MAX;
        count += own[row] < limit;
    }
    count = warp_sum(count);
    if (lane == 0)
        warp_counts[warp] = count;
    __syncthreads();

    if (warp == 0) {
        int own_count = warp_sum(lane < WARP_COUNT ? warp_counts[lane] : 0);
        int before = look_back(statuses, tile, own_count);
        if (lane == 0)
            kept_before = before;
        if (lane == 0 && tile == gridDim.x - 1)
            *kept_count = before + own_count;
    }
    __syncthreads();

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

static int count_tiles(int n)
{
    return n / TILE_SIZE + 1;
}

enum { HEAD_BYTES = 128 };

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
