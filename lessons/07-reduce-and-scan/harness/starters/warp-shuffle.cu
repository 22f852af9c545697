/* A warp's sum, as old tutorials wrote it. Read warp-shuffle.md first.
 *
 * TODO: Sum each cluster with shuffles, and with no shared memory and no atomics.
 *       The last cluster may have fewer than 32 particles. */
#include "census.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128, WARP_SIZE = 32 };

/* Warp c averages cluster c, and each of its lanes brings one height. */
__global__ void average_clusters(float *means, const float *y, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int lane = threadIdx.x % WARP_SIZE;

    // "A warp runs in step, so it needs no barriers."
    __shared__ volatile float sums[BLOCK_SIZE];
    int t = threadIdx.x;
    sums[t] = i < n ? y[i] : 0.0f;
    for (int half = WARP_SIZE / 2; half > 0; half /= 2)
        if (lane < half)
            sums[t] += sums[t + half];
    float sum = sums[t];

    if (lane == 0 && i < n)
        means[i / CLUSTER_SIZE] = sum / min(CLUSTER_SIZE, n - i);
}

void cluster_means(float *d_means, const float *d_y, int n)
{
    if (n == 0)
        return; // A grid of no blocks is an error.

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    average_clusters<<<block_count, BLOCK_SIZE>>>(d_means, d_y, n);
    CUDA_CHECK(cudaGetLastError());
}
