// Expect wrong-result: with no pushes, it returns before the totals are cleared.
// Says: must still be set, to zero
#include "contacts.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128 };

__global__ void add_pushes(Vec3 *totals, const int *owners, const Vec3 *forces, int push_count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= push_count)
        return;
    Vec3 *total = &totals[owners[i]];
    atomicAdd(&total->x, forces[i].x);
    atomicAdd(&total->y, forces[i].y);
    atomicAdd(&total->z, forces[i].z);
}

void sum_pushes_with_atomics(Vec3 *d_totals, int body_count, const int *d_owners,
                             const Vec3 *d_forces, int push_count)
{
    if (push_count == 0)
        return;
    CUDA_CHECK(cudaMemset(d_totals, 0, body_count * sizeof(Vec3)));
    int block_count = (push_count + BLOCK_SIZE - 1) / BLOCK_SIZE;
    add_pushes<<<block_count, BLOCK_SIZE>>>(d_totals, d_owners, d_forces, push_count);
    CUDA_CHECK(cudaGetLastError());
}
