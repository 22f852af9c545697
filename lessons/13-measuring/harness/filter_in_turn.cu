/* The filter of overlap-copies.original.c, with no overlap. */
#include "cuda_check.h"
#include "overlap-copies.h"

static __global__ void filter(float *levels, const float *samples, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float last = i >= 1 ? samples[i - 1] : 0, earlier = i >= 2 ? samples[i - 2] : 0;
    levels[i] = (fabsf(samples[i]) + fabsf(last) + fabsf(earlier)) / 3;
}

void filter_samples(float *levels, const float *samples, float *d_levels, float *d_samples, int n)
{
    CUDA_CHECK(cudaMemcpy(d_samples, samples, n * sizeof(float), cudaMemcpyHostToDevice));
    filter<<<n / 256 + 1, 256>>>(d_levels, d_samples, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(levels, d_levels, n * sizeof(float), cudaMemcpyDeviceToHost));
}
