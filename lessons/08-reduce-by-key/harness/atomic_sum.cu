/* sum-with-atomics for single floats. */
#include "cuda_check.h"
#include "library_sums.h"

enum { BLOCK_SIZE = 256 };

static __global__ void add_pushes(float *totals, const int *owners, const float *forces,
                                  int push_count)
{
    int i = blockIdx.x * BLOCK_SIZE + threadIdx.x;
    if (i < push_count)
        atomicAdd(&totals[owners[i]], forces[i]);
}

void atomic_sum(float *d_totals, int body_count, const int *d_owners, const float *d_forces,
                int push_count)
{
    CUDA_CHECK(cudaMemsetAsync(d_totals, 0, body_count * sizeof(float)));
    add_pushes<<<push_count / BLOCK_SIZE + 1, BLOCK_SIZE>>>(d_totals, d_owners, d_forces,
                                                            push_count);
    CUDA_CHECK(cudaGetLastError());
}
