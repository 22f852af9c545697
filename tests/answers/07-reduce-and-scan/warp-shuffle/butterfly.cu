// Expect passed: every lane gets the sum, and a block is one warp.
#include "census.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 32, WARP_SIZE = 32 };

__global__ void average_clusters(float *means, const float *y, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int lane = threadIdx.x % WARP_SIZE;

    float sum = i < n ? y[i] : 0.0f;
    for (int half = WARP_SIZE / 2; half > 0; half /= 2)
        sum += __shfl_xor_sync(0xffffffff, sum, half);

    if (i == min(n - 1, i | 31))
        means[i / CLUSTER_SIZE] = sum / (lane + 1);
}

void cluster_means(float *d_means, const float *d_y, int n)
{
    if (n == 0)
        return;

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    average_clusters<<<block_count, BLOCK_SIZE>>>(d_means, d_y, n);
    CUDA_CHECK(cudaGetLastError());
}
