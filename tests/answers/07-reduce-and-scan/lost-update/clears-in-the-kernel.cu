// Expect race: one block clears the counts while others add to them.
#include "census.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128 };

__global__ void tally(int *counts, int layer_count, const float *y, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int k = threadIdx.x; blockIdx.x == 0 && k < layer_count; k += blockDim.x)
        counts[k] = 0;
    __syncthreads();
    if (i >= n)
        return;

    int layer = (int)floorf(y[i]);
    if (layer >= 0 && layer < layer_count)
        atomicAdd(&counts[layer], 1);
}

void count_layers(int *d_counts, int layer_count, const float *d_y, int n)
{
    int block_count = n / BLOCK_SIZE + 1;
    tally<<<block_count, BLOCK_SIZE>>>(d_counts, layer_count, d_y, n);
    CUDA_CHECK(cudaGetLastError());
}
