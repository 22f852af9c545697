/* A sum, with a block for each stretch of the readings. */
#include "cuda_check.h"
#include "order-of-sums.h"

enum { BLOCK_SIZE = 128, STRETCH = 64 * BLOCK_SIZE };

static __global__ void add_stretches(float *total, const float *readings, int n)
{
    __shared__ float sums[BLOCK_SIZE];
    int t = threadIdx.x;
    int first = blockIdx.x * STRETCH, end = min(first + STRETCH, n);
    float sum = 0;
    for (int i = first + t; i < end; i += BLOCK_SIZE)
        sum += readings[i];

    sums[t] = sum;
    for (int half = BLOCK_SIZE / 2; half > 0; half /= 2) {
        __syncthreads(); // The slots that this round reads have been written.
        if (t < half)
            sums[t] += sums[t + half];
    }
    if (t == 0)
        atomicAdd(total, sums[0]);
}

float total_energy(const float *readings, int n)
{
    if (n == 0)
        return 0;
    float *d_readings, *d_total, total;
    CUDA_CHECK(cudaMalloc(&d_readings, n * sizeof *readings));
    CUDA_CHECK(cudaMalloc(&d_total, sizeof total));
    CUDA_CHECK(cudaMemcpy(d_readings, readings, n * sizeof *readings, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemset(d_total, 0, sizeof total));

    add_stretches<<<(n + STRETCH - 1) / STRETCH, BLOCK_SIZE>>>(d_total, d_readings, n);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaMemcpy(&total, d_total, sizeof total, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_total));
    CUDA_CHECK(cudaFree(d_readings));
    return total;
}
