// Expect over-budget: the queue has only moved into shared memory.
#include "census.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128 };

__global__ void add_energies(float *total, const float *velocity, int n)
{
    __shared__ float sum;
    if (threadIdx.x == 0)
        sum = 0;
    __syncthreads();
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        atomicAdd(&sum, 0.5f * velocity[i] * velocity[i]);
    __syncthreads();
    if (threadIdx.x == 0)
        atomicAdd(total, sum);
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
