// Expect passed: each block is one warp that scans with shuffles, on five levels.
#include "census.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 32 };

__global__ void scan_blocks(int *offsets, int *block_totals, const int *counts, int n)
{
    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + t;
    int own = i < n ? counts[i] : 0;
    int sum = own;

    for (int reach = 1; reach < BLOCK_SIZE; reach *= 2) {
        int earlier = __shfl_up_sync(0xffffffff, sum, reach);
        sum += t >= reach ? earlier : 0;
    }

    if (i < n)
        offsets[i] = sum - own;
    if (t == BLOCK_SIZE - 1)
        block_totals[blockIdx.x] = sum;
}

__global__ void add_block_starts(int *offsets, const int *block_starts, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        offsets[i] += block_starts[blockIdx.x];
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
    if (block_count == 1) {
        CUDA_CHECK(cudaMemcpy(&total, d_block_totals, sizeof(int), cudaMemcpyDeviceToHost));
    } else {
        total = exclusive_scan(d_block_totals, d_block_totals, block_count);
        add_block_starts<<<block_count, BLOCK_SIZE>>>(d_offsets, d_block_totals, n);
        CUDA_CHECK(cudaGetLastError());
    }
    CUDA_CHECK(cudaFree(d_block_totals));
    return total;
}
