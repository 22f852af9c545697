/* A scan that is right for one block. Read exclusive-scan.md first.
 *
 * TODO: Make it right for any n, even when there are more blocks than a block has threads.
 *       Only the total may be copied to the host. */
#include "census.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128 };

/* Scans each block's counts as if there were no other block. */
__global__ void scan_blocks(int *offsets, const int *counts, int n)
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
}

int exclusive_scan(int *d_offsets, const int *d_counts, int n)
{
    if (n == 0)
        return 0; // A grid of no blocks is an error.

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    scan_blocks<<<block_count, BLOCK_SIZE>>>(d_offsets, d_counts, n);
    CUDA_CHECK(cudaGetLastError());

    int last_offset, last_count;
    CUDA_CHECK(cudaMemcpy(&last_offset, d_offsets + n - 1, sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaMemcpy(&last_count, d_counts + n - 1, sizeof(int), cudaMemcpyDeviceToHost));
    return last_offset + last_count;
}
