// Expect passed: the scratch is managed memory, of which the host reads one word.
#include "census.h"
#include "cuda_check.h"

__global__ void tally(int *counts, int *seen, int layer_count, const float *y, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    int layer = (int)floorf(y[i]);
    if (layer >= 0 && layer < layer_count)
        atomicAdd(&counts[layer], 1);
    if (i == n - 1)
        seen[i] = n;
}

void count_layers(int *d_counts, int layer_count, const float *d_y, int n)
{
    int *seen;
    CUDA_CHECK(cudaMallocManaged(&seen, (n + 1) * sizeof(int)));
    CUDA_CHECK(cudaMemset(d_counts, 0, layer_count * sizeof(int)));
    tally<<<n / 128 + 1, 128>>>(d_counts, seen, layer_count, d_y, n);
    CUDA_CHECK(cudaDeviceSynchronize());
    if (n > 0 && seen[n - 1] != n)
        abort();
    for (int i = 0; i < n; i++)
        seen[i] = 0;
    CUDA_CHECK(cudaFree(seen));
}
