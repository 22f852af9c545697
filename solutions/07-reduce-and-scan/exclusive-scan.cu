/* Scan each block, scan the blocks' totals, and add those back. */
#include "census.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128 };

/* Scans each block's counts as if there were no other block. `offsets` may be `counts`, since a
 * thread touches only its own element of each. */
__global__ void scan_blocks(int *offsets, int *block_totals, const int *counts, int n)
{
    __shared__ int sums[BLOCK_SIZE];
    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + t;
    int own = i < n ? counts[i] : 0;
    sums[t] = own;

    // After a round, sums[t] covers the 2 * reach counts that end with this thread's own.
    for (int reach = 1; reach < BLOCK_SIZE; reach *= 2) {
        __syncthreads(); // The slots that this round reads have been written.
        int earlier = t >= reach ? sums[t - reach] : 0;
        __syncthreads(); // They have been read, so they may be overwritten.
        sums[t] += earlier;
    }

    if (i < n)
        offsets[i] = sums[t] - own;
    if (t == BLOCK_SIZE - 1)
        block_totals[blockIdx.x] = sums[t];
}

/* Thread i adds to offset i all that came before its block. */
__global__ void add_block_starts(int *offsets, const int *block_starts, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        offsets[i] += block_starts[blockIdx.x];
}

int exclusive_scan(int *d_offsets, const int *d_counts, int n)
{
    if (n == 0)
        return 0; // A grid of no blocks is an error.

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    int *d_block_totals;
    CUDA_CHECK(cudaMalloc(&d_block_totals, block_count * sizeof(int)));
    scan_blocks<<<block_count, BLOCK_SIZE>>>(d_offsets, d_block_totals, d_counts, n);
    CUDA_CHECK(cudaGetLastError());

    int total;
    if (block_count == 1) {
        CUDA_CHECK(cudaMemcpy(&total, d_block_totals, sizeof(int), cudaMemcpyDeviceToHost));
    } else {
        // The same problem, 128 times smaller. It turns each block's total into its start.
        total = exclusive_scan(d_block_totals, d_block_totals, block_count);
        add_block_starts<<<block_count, BLOCK_SIZE>>>(d_offsets, d_block_totals, n);
        CUDA_CHECK(cudaGetLastError());
    }
    CUDA_CHECK(cudaFree(d_block_totals));
    return total;
}
