/* An exclusive scan that reads its input twice: once for the sum of each tile, and once more when
 * it knows where the tile begins. Read fast-scan.md first.
 *
 * Check with:  warpup check 14-tiles-and-reuse/fast-scan */
#include "cuda_check.h"
#include "fast.h"

enum { WARP_SIZE = 32, TILE_SIZE = 1024 }; // A block is one warp, and has one tile.

/* The sum over this lane and those below it. */
static __device__ int warp_scan(int value)
{
    for (int distance = 1; distance < WARP_SIZE; distance *= 2) {
        int below = __shfl_up_sync(~0u, value, distance);
        if (threadIdx.x % WARP_SIZE >= distance)
            value += below;
    }
    return value;
}

static __global__ void sum_tiles(int *sums, const int *counts, int n)
{
    int sum = 0;
    for (int k = threadIdx.x; k < TILE_SIZE; k += WARP_SIZE) {
        int i = blockIdx.x * TILE_SIZE + k;
        sum += i < n ? counts[i] : 0;
    }
    sum = warp_scan(sum);
    if (threadIdx.x == WARP_SIZE - 1)
        sums[blockIdx.x] = sum;
}

static __global__ void scan_tiles(int *offsets, const int *counts, int n, const int *tile_offsets)
{
    int before_row = blockIdx.x == 0 ? 0 : tile_offsets[blockIdx.x];
    for (int k = threadIdx.x; k < TILE_SIZE; k += WARP_SIZE) {
        int i = blockIdx.x * TILE_SIZE + k;
        int count = i < n ? counts[i] : 0, through = warp_scan(count);
        if (i < n)
            offsets[i] = before_row + through - count;
        before_row += __shfl_sync(~0u, through, WARP_SIZE - 1);
    }
}

static int count_tiles(int n)
{
    return n / TILE_SIZE + 1;
}

size_t scan_scratch_bytes(int n)
{
    // TODO: Ask for a ticket counter, and a status for each tile.
    return 2 * count_tiles(n) * sizeof(int); // Enough for the sums of every level together.
}

void scan_fast(int *d_offsets, const int *d_counts, int n, void *d_scratch)
{
    // TODO: Do it in one kernel, which reads each count once and writes each offset once.
    int *d_sums = (int *)d_scratch, tile_count = count_tiles(n);
    if (tile_count > 1) {
        sum_tiles<<<tile_count, WARP_SIZE>>>(d_sums, d_counts, n);
        scan_fast(d_sums, d_sums, tile_count, d_sums + tile_count);
    }
    scan_tiles<<<tile_count, WARP_SIZE>>>(d_offsets, d_counts, n, d_sums);
    CUDA_CHECK(cudaGetLastError());
}
