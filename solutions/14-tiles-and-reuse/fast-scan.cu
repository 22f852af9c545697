/* An exclusive scan in one pass. A block holds its tile while it finds out, from the tiles before
 * it, where its offsets begin. */
#include "cuda_check.h"
#include "fast.h"

enum { WARP_SIZE = 32, WARP_COUNT = 8, BLOCK_SIZE = WARP_COUNT * WARP_SIZE };
enum { ROWS = 16, TILE_FOURS = BLOCK_SIZE * ROWS }; // A row is an int4 for each lane of a warp.

/* A sum in the low half, and in the high half what it is the sum of. The two are stored and loaded
 * as one, so nobody sees the one without the other, and no fence is needed. 0 says nothing yet. */
typedef unsigned long long Status;
static const Status OWN_SUM = 1ULL << 32;       // Of this tile.
static const Status RUNNING_TOTAL = 2ULL << 32; // Of this tile and all before it.
enum { STATUS_SPACING = 16 }; // A cache line for each, so that fewer blocks queue for one.

static __device__ int sum_of(int4 four)
{
    return four.x + four.y + four.z + four.w;
}

static __device__ int warp_sum(int value)
{
    for (int distance = WARP_SIZE / 2; distance > 0; distance /= 2)
        value += __shfl_xor_sync(~0u, value, distance);
    return value;
}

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

/* For one whole warp. Publishes the tile's sum, and returns that of all earlier tiles. */
static __device__ int look_back(volatile Status *statuses, int tile, int own_sum)
{
    int lane = threadIdx.x % WARP_SIZE;
    if (lane == 0)
        statuses[tile * STATUS_SPACING] = OWN_SUM | own_sum;

    int before = 0;
    unsigned total_lanes = 0;
    for (int earlier = tile - 1 - lane; total_lanes == 0; earlier -= WARP_SIZE) {
        Status status = RUNNING_TOTAL; // Nothing comes before tile 0.
        if (earlier >= 0) {
            do
                status = statuses[earlier * STATUS_SPACING];
            while (status == 0);
        }
        // The nearest running total already holds what the lanes beyond it have read.
        total_lanes = __ballot_sync(~0u, (status & RUNNING_TOTAL) != 0);
        bool is_covered = total_lanes & ((1u << lane) - 1);
        before += warp_sum(is_covered ? 0 : (int)status);
    }
    if (lane == 0)
        statuses[tile * STATUS_SPACING] = RUNNING_TOTAL | (before + own_sum);
    return before;
}

/* A block scans one tile. Each warp has a stretch of it, and goes through that row by row. */
static __global__ void __launch_bounds__(BLOCK_SIZE, 3)
    scan_tiles(int *offsets, const int *__restrict__ counts, int n, int *next_tile,
               Status *statuses)
{
    __shared__ int tile, before_tile, warp_sums[WARP_COUNT];
    int lane = threadIdx.x % WARP_SIZE, warp = threadIdx.x / WARP_SIZE, four_count = n / 4;
    // By ticket, and not by blockIdx: every tile that this one waits for has then been started.
    if (threadIdx.x == 0)
        tile = atomicAdd(next_tile, 1);
    __syncthreads(); // The ticket is there.

    int first = tile * TILE_FOURS + warp * ROWS * WARP_SIZE + lane, sum = 0;
    int4 held[ROWS];
#pragma unroll
    for (int row = 0; row < ROWS; row++) {
        int i = first + row * WARP_SIZE;
        held[row] = i < four_count ? ((const int4 *)counts)[i] : int4{};
        sum += sum_of(held[row]);
    }
    sum = warp_sum(sum);
    if (lane == 0)
        warp_sums[warp] = sum;
    __syncthreads(); // Every warp's sum is there.

    if (warp == 0) {
        int before = look_back(statuses, tile, warp_sum(lane < WARP_COUNT ? warp_sums[lane] : 0));
        if (lane == 0)
            before_tile = before;
    }
    __syncthreads(); // The look-back is over.

    int before_row = before_tile + warp_sum(lane < warp ? warp_sums[lane] : 0);
#pragma unroll
    for (int row = 0; row < ROWS; row++) {
        int4 four = held[row];
        int through = warp_scan(sum_of(four)), i = first + row * WARP_SIZE;
        int x = before_row + through - sum_of(four), y = x + four.x, z = y + four.y;
        if (i < four_count)
            ((int4 *)offsets)[i] = {x, y, z, z + four.z};
        before_row += __shfl_sync(~0u, through, WARP_SIZE - 1);
    }

    // The last thread of all now knows the sum of every whole int4. Up to three counts are left.
    if (tile == gridDim.x - 1 && threadIdx.x == BLOCK_SIZE - 1)
        for (int i = 4 * four_count; i < n; i++) {
            offsets[i] = before_row;
            before_row += counts[i];
        }
}

static int count_tiles(int n)
{
    return n / 4 / TILE_FOURS + 1;
}

enum { HEAD_BYTES = 128 }; // The ticket counter has a cache line to itself.

size_t scan_scratch_bytes(int n)
{
    return HEAD_BYTES + count_tiles(n) * sizeof(Status) * STATUS_SPACING;
}

void scan_fast(int *d_offsets, const int *d_counts, int n, void *d_scratch)
{
    CUDA_CHECK(cudaMemsetAsync(d_scratch, 0, scan_scratch_bytes(n)));
    Status *d_statuses = (Status *)((char *)d_scratch + HEAD_BYTES);
    scan_tiles<<<count_tiles(n), BLOCK_SIZE>>>(d_offsets, d_counts, n, (int *)d_scratch,
                                               d_statuses);
    CUDA_CHECK(cudaGetLastError());
}
