// Expect race: the store is atomic, but the load before it is not.
#include "census.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128 };

__global__ void tally(int *counts, int layer_count, const float *y, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    int layer = (int)floorf(y[i]);
    if (layer >= 0 && layer < layer_count)
        atomicExch(&counts[layer], counts[layer] + 1);
}

void count_layers(int *d_counts, int layer_count, const float *d_y, int n)
{
    CUDA_CHECK(cudaMemset(d_counts, 0, layer_count * sizeof(int)));
    if (n == 0)
        return;

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    tally<<<block_count, BLOCK_SIZE>>>(d_counts, layer_count, d_y, n);
    CUDA_CHECK(cudaGetLastError());
}
