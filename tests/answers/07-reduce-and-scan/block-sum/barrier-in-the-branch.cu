// Expect divergent-barrier: only the threads that add reach the barrier.
#include "census.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128 };

__global__ void add_energies(float *total, const float *velocity, int n)
{
    __shared__ float sums[BLOCK_SIZE];
    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + t;
    sums[t] = i < n ? 0.5f * velocity[i] * velocity[i] : 0.0f;

    __syncthreads();
    for (int half = BLOCK_SIZE / 2; half > 0; half /= 2) {
        if (t < half) {
            sums[t] += sums[t + half];
            __syncthreads();
        }
    }

    __syncthreads();
    if (t == 0)
        atomicAdd(total, sums[0]);
}

void total_energy(float *d_total, const float *d_velocity, int n)
{
    CUDA_CHECK(cudaMemset(d_total, 0, sizeof(float)));
    if (n == 0)
        return;

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    add_energies<<<block_count, BLOCK_SIZE>>>(d_total, d_velocity, n);
    CUDA_CHECK(cudaGetLastError());
}
