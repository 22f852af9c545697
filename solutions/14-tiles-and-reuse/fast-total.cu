/* A sum at the speed of memory: each thread adds many values in a register, and asks for several
 * float4s before it waits for any. */
#include "cuda_check.h"
#include "fast.h"

enum { WARP_SIZE = 32, BLOCK_SIZE = 512, MOST_BLOCKS = 16384 };
enum { BATCH = 4, TILE_FOURS = BLOCK_SIZE * BATCH }; // A tile is what a block loads in one round.

static __device__ float warp_sum(float value)
{
    for (int distance = WARP_SIZE / 2; distance > 0; distance /= 2)
        value += __shfl_xor_sync(~0u, value, distance);
    return value;
}

/* Each block leaves the sum of its tiles in totals[blockIdx.x]. */
static __global__ void __launch_bounds__(BLOCK_SIZE)
    add_up(float *totals, const float *__restrict__ values, int n)
{
    const float4 *fours = (const float4 *)values;
    int t = threadIdx.x, four_count = n / 4;
    float sum = blockIdx.x == 0 && t < n % 4 ? values[4 * four_count + t] : 0;
    for (int first = blockIdx.x * TILE_FOURS + t; first < four_count;
         first += gridDim.x * TILE_FOURS) {
        float4 batch[BATCH];
        for (int k = 0; k < BATCH; k++) {
            int i = first + k * BLOCK_SIZE;
            batch[k] = i < four_count ? fours[i] : float4{};
        }
        for (int k = 0; k < BATCH; k++)
            sum += (batch[k].x + batch[k].y) + (batch[k].z + batch[k].w);
    }

    __shared__ float warp_sums[BLOCK_SIZE / WARP_SIZE];
    sum = warp_sum(sum);
    if (t % WARP_SIZE == 0)
        warp_sums[t / WARP_SIZE] = sum;
    __syncthreads(); // Every warp's sum is there.
    sum = warp_sum(t < BLOCK_SIZE / WARP_SIZE ? warp_sums[t] : 0);
    if (t == 0)
        totals[blockIdx.x] = sum;
}

static int count_blocks(int n)
{
    return min(n / 4 / TILE_FOURS + 1, MOST_BLOCKS);
}

size_t total_scratch_bytes(int n)
{
    return count_blocks(n) * sizeof(float);
}

void total_fast(float *d_total, const float *d_values, int n, void *d_scratch)
{
    float *d_sums = (float *)d_scratch;
    add_up<<<count_blocks(n), BLOCK_SIZE>>>(d_sums, d_values, n);
    add_up<<<1, BLOCK_SIZE>>>(d_total, d_sums, count_blocks(n));
    CUDA_CHECK(cudaGetLastError());
}
