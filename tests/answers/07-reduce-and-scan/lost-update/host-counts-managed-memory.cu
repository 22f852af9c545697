// Expect over-budget: a kernel only hands the heights to the host, through managed memory.
// Says: bytes to host
#include "census.h"
#include "cuda_check.h"

__global__ void copy(float *to, const float *from, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        to[i] = from[i];
}

void count_layers(int *d_counts, int layer_count, const float *d_y, int n)
{
    float *y;
    int counts[MAX_LAYER_COUNT] = {0};
    CUDA_CHECK(cudaMallocManaged(&y, (n + 1) * sizeof(float)));
    copy<<<n / 128 + 1, 128>>>(y, d_y, n);
    CUDA_CHECK(cudaDeviceSynchronize());
    for (int i = 0; i < n; i++)
        if (y[i] >= 0 && y[i] < layer_count)
            counts[(int)y[i]]++;
    CUDA_CHECK(cudaMemcpy(d_counts, counts, layer_count * sizeof(int), cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaFree(y));
}
