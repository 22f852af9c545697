/* For the benchmark: each block counts in shared memory, and adds its counts to the totals once. */
#include "census.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = MAX_LAYER_COUNT, THREAD_SHARE = 64 };

/* Thread t also looks after the block's count of layer t. */
static __global__ void tally(int *counts, int layer_count, const float *y, int n)
{
    __shared__ int block_counts[MAX_LAYER_COUNT];
    int t = threadIdx.x;
    block_counts[t] = 0;
    __syncthreads(); // No count is added to before it has been cleared.

    for (int i = blockIdx.x * blockDim.x + t; i < n; i += gridDim.x * blockDim.x) {
        int layer = (int)floorf(y[i]);
        if (layer >= 0 && layer < layer_count)
            atomicAdd(&block_counts[layer], 1);
    }
    __syncthreads(); // No count is read before it is complete.
    if (t < layer_count)
        atomicAdd(&counts[t], block_counts[t]);
}

void count_layers(int *d_counts, int layer_count, const float *d_y, int n)
{
    CUDA_CHECK(cudaMemset(d_counts, 0, layer_count * sizeof(int)));
    tally<<<n / (BLOCK_SIZE * THREAD_SHARE) + 1, BLOCK_SIZE>>>(d_counts, layer_count, d_y, n);
    CUDA_CHECK(cudaGetLastError());
}
