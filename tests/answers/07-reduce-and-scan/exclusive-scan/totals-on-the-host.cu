// Expect over-budget: the totals go to the host to be scanned.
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

    if (i < n)
        offsets[i] = sums[t] - own;
    if (t == BLOCK_SIZE - 1)
        block_totals[blockIdx.x] = sums[t];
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
        size_t size_bytes = block_count * sizeof(int);
        int *starts = (int *)malloc(size_bytes);
        CUDA_CHECK(cudaMemcpy(starts, d_block_totals, size_bytes, cudaMemcpyDeviceToHost));
        total = 0;
        for (int b = 0; b < block_count; b++) {
            total += starts[b];
            starts[b] = total - starts[b];
        }
        CUDA_CHECK(cudaMemcpy(d_block_totals, starts, size_bytes, cudaMemcpyHostToDevice));
        free(starts);
        add_block_starts<<<block_count, BLOCK_SIZE>>>(d_offsets, d_block_totals, n);
        CUDA_CHECK(cudaGetLastError());
    }
    CUDA_CHECK(cudaFree(d_block_totals));
    return total;
}
