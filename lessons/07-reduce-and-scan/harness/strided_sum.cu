/* For the benchmark: the sum as the debrief of block-sum says that it can be made faster. */
#include "census.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 256, WARP_SIZE = 32, THREAD_SHARE = 32 };

/* Adds up a warp's values. Lane 0 gets the result. */
static __device__ float warp_sum(float value)
{
    for (int half = WARP_SIZE / 2; half > 0; half /= 2)
        value += __shfl_down_sync(0xffffffff, value, half);
    return value;
}

/* A thread sums about THREAD_SHARE energies by itself, before it needs any other. */
static __global__ void add_energies(float *total, const float *velocity, int n)
{
    float sum = 0.0f;
#pragma unroll 8
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        sum += 0.5f * velocity[i] * velocity[i];

    __shared__ float warp_sums[BLOCK_SIZE / WARP_SIZE];
    int t = threadIdx.x;
    sum = warp_sum(sum);
    if (t % WARP_SIZE == 0)
        warp_sums[t / WARP_SIZE] = sum;
    __syncthreads(); // The first warp is about to read what all the others wrote.
    if (t < WARP_SIZE)
        sum = warp_sum(t < BLOCK_SIZE / WARP_SIZE ? warp_sums[t] : 0.0f);
    if (t == 0)
        atomicAdd(total, sum);
}

void total_energy(float *d_total, const float *d_velocity, int n)
{
    CUDA_CHECK(cudaMemset(d_total, 0, sizeof(float)));
    add_energies<<<n / (BLOCK_SIZE * THREAD_SHARE) + 1, BLOCK_SIZE>>>(d_total, d_velocity, n);
    CUDA_CHECK(cudaGetLastError());
}
