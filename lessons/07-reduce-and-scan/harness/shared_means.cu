/* For the benchmark: the starter of warp-shuffle, mended with __syncwarp in place of shuffles. */
#include "census.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128, WARP_SIZE = 32 };

static __global__ void average_clusters(float *means, const float *y, int n)
{
    __shared__ float sums[BLOCK_SIZE];
    int t = threadIdx.x, lane = t % WARP_SIZE;
    int i = blockIdx.x * blockDim.x + t;
    sums[t] = i < n ? y[i] : 0.0f;
    for (int half = WARP_SIZE / 2; half > 0; half /= 2) {
        __syncwarp(); // The slots that this round reads have been written.
        if (lane < half)
            sums[t] += sums[t + half];
    }
    if (lane == 0 && i < n)
        means[i / CLUSTER_SIZE] = sums[t] / min(CLUSTER_SIZE, n - i);
}

void cluster_means(float *d_means, const float *d_y, int n)
{
    average_clusters<<<n / BLOCK_SIZE + 1, BLOCK_SIZE>>>(d_means, d_y, n);
    CUDA_CHECK(cudaGetLastError());
}
