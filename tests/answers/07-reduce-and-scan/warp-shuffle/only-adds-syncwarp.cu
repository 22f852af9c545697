// Expect over-budget: the race has gone, but the sums still pass through shared memory.
#include "census.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128, WARP_SIZE = 32 };

__global__ void average_clusters(float *means, const float *y, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int lane = threadIdx.x % WARP_SIZE;

    __shared__ volatile float sums[BLOCK_SIZE];
    int t = threadIdx.x;
    sums[t] = i < n ? y[i] : 0.0f;
    for (int half = WARP_SIZE / 2; half > 0; half /= 2) {
        __syncwarp();
        if (lane < half)
            sums[t] += sums[t + half];
    }
    float sum = sums[t];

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
