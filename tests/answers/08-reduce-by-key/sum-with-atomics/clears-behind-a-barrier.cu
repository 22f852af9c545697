// Expect race: the barrier holds back only one block, while another adds to the same totals.
#include "contacts.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128 };

__global__ void add_pushes(Vec3 *totals, int body_count, const int *owners, const Vec3 *forces,
                           int push_count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < body_count)
        totals[i] = {0, 0, 0};
    __syncthreads();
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
    int block_count = (body_count + push_count) / BLOCK_SIZE + 1;
    add_pushes<<<block_count, BLOCK_SIZE>>>(d_totals, body_count, d_owners, d_forces, push_count);
    CUDA_CHECK(cudaGetLastError());
}
