// Expect race: a block uses a total that another may not have written yet.
#include "census.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128 };

__global__ void scan_blocks(int *offsets, int *block_totals, const int *counts, int n)
{
    __shared__ int sums[BLOCK_SIZE];
    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + t;
    int own = i < n ? counts[i] : 0;
    sums[t] = own;

    for (int reach = 1; reach < BLOCK_SIZE; reach *= 2) {
        __syncthreads();
        int earlier = t >= reach ? sums[t - reach] : 0;
        __syncthreads();
        sums[t] += earlier;
    }

    int start = blockIdx.x > 0 ? block_totals[blockIdx.x - 1] : 0;
    if (i < n)
        offsets[i] = sums[t] - own + start;
    if (t == BLOCK_SIZE - 1)
        block_totals[blockIdx.x] = start + sums[t];
}

int exclusive_scan(int *d_offsets, const int *d_counts, int n)
{
    if (n == 0)
        return 0;

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    int *d_block_totals;
    CUDA_CHECK(cudaMalloc(&d_block_totals, block_count * sizeof(int)));
    scan_blocks<<<block_count, BLOCK_SIZE>>>(d_offsets, d_block_totals, d_counts, n);
    CUDA_CHECK(cudaGetLastError());

    int total;
    CUDA_CHECK(
        cudaMemcpy(&total, d_block_totals + block_count - 1, sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_block_totals));
    return total;
}
