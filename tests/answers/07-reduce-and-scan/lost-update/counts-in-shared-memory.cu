// Expect passed: each block counts by itself, and then adds its counts to the result.
#include "census.h"
#include "cuda_check.h"

__global__ void tally(int *counts, int layer_count, const float *y, int n)
{
    __shared__ int own[MAX_LAYER_COUNT];
    own[threadIdx.x] = 0;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        if (y[i] >= 0 && y[i] < layer_count)
            atomicAdd(&own[(int)y[i]], 1);
    __syncthreads();
    if (threadIdx.x < layer_count)
        atomicAdd(&counts[threadIdx.x], own[threadIdx.x]);
}

void count_layers(int *d_counts, int layer_count, const float *d_y, int n)
{
    CUDA_CHECK(cudaMemset(d_counts, 0, layer_count * sizeof(int)));
    tally<<<3, MAX_LAYER_COUNT>>>(d_counts, layer_count, d_y, n);
}
