// Expect passed: global atomics, a fixed grid, and a scale from the count, in a double on the host.
#include <math.h>

#include "cuda_check.h"
#include "fast_sum.h"

enum { BLOCK_COUNT = 64, BLOCK_SIZE = 128, STRIDE = BLOCK_COUNT * BLOCK_SIZE };

__global__ void find_largest(int *largest, const float *forces, int push_count)
{
    float own = 0;
    for (int i = blockIdx.x * BLOCK_SIZE + threadIdx.x; i < push_count; i += STRIDE)
        own = isnan(forces[i]) ? INFINITY : fmaxf(own, fabsf(forces[i]));
    atomicMax(largest, __float_as_int(own));
}

__global__ void add(unsigned long long *sums, const int *owners, const float *forces,
                    int push_count, double scale)
{
    for (int i = blockIdx.x * BLOCK_SIZE + threadIdx.x; i < push_count; i += STRIDE)
        atomicAdd(&sums[owners[i]], (unsigned long long)(long long)(forces[i] * scale));
}

__global__ void scale_back(float *totals, const long long *sums, int body_count, double unit)
{
    for (int b = blockIdx.x * BLOCK_SIZE + threadIdx.x; b < body_count; b += STRIDE)
        totals[b] = (float)(sums[b] * unit);
}

size_t sum_scratch_bytes(int body_count, int)
{
    return (body_count + 1) * sizeof(long long);
}

void sum_repeatably(float *d_totals, int body_count, const int *d_owners, const float *d_forces,
                    int push_count, void *d_scratch)
{
    long long *d_sums = (long long *)d_scratch + 1;
    CUDA_CHECK(cudaMemset(d_scratch, 0, sum_scratch_bytes(body_count, push_count)));
    find_largest<<<BLOCK_COUNT, BLOCK_SIZE>>>((int *)d_scratch, d_forces, push_count);
    float largest;
    CUDA_CHECK(cudaMemcpy(&largest, d_scratch, sizeof largest, cudaMemcpyDeviceToHost));
    double scale = largest == 0 ? 1 : 0x1p62 / ((double)largest * push_count);
    add<<<BLOCK_COUNT, BLOCK_SIZE>>>((unsigned long long *)d_sums, d_owners, d_forces, push_count,
                                     scale);
    scale_back<<<BLOCK_COUNT, BLOCK_SIZE>>>(d_totals, d_sums, body_count, 1 / scale);
    CUDA_CHECK(cudaGetLastError());
}
