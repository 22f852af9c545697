// Expect divergent-barrier: the lanes that remain read from lanes that have gone.
#include "census.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128, WARP_SIZE = 32 };

__global__ void average_clusters(float *means, const float *y, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int lane = threadIdx.x % WARP_SIZE;

    if (i >= n)
        return;
    float sum = y[i];
    for (int half = WARP_SIZE / 2; half > 0; half /= 2)
        sum += __shfl_down_sync(0xffffffff, sum, half);

    if (lane == 0 && i < n)
        means[i / CLUSTER_SIZE] = sum / min(CLUSTER_SIZE, n - i);
}

void cluster_means(float *d_means, const float *d_y, int n)
{
    if (n == 0)
        return;

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    average_clusters<<<block_count, BLOCK_SIZE>>>(d_means, d_y, n);
    CUDA_CHECK(cudaGetLastError());
}
