// Expect passed: a kernel clears the totals, and a thread adds one float.
#include "contacts.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128 };

__global__ void clear(Vec3 *totals, int body_count)
{
    for (int b = blockIdx.x * blockDim.x + threadIdx.x; b < body_count; b += gridDim.x * blockDim.x)
        totals[b] = {0, 0, 0};
}

__global__ void add_floats(float *totals, const int *owners, const float *forces, int float_count)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < float_count;
         i += gridDim.x * blockDim.x)
        atomicAdd(&totals[3 * owners[i / 3] + i % 3], forces[i]);
}

void sum_pushes_with_atomics(Vec3 *d_totals, int body_count, const int *d_owners,
                             const Vec3 *d_forces, int push_count)
{
    clear<<<4, BLOCK_SIZE>>>(d_totals, body_count);
    add_floats<<<4, BLOCK_SIZE>>>((float *)d_totals, d_owners, (const float *)d_forces,
                                  3 * push_count);
    CUDA_CHECK(cudaGetLastError());
}
