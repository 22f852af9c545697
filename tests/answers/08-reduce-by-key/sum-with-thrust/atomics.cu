// Expect over-budget: the totals are right, but this exercise is about sorting.
// Says: global atomics
#include "contacts.h"
#include "cuda_check.h"

__global__ void add_pushes(Vec3 *totals, const int *owners, const Vec3 *forces, int push_count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= push_count)
        return;
    atomicAdd(&totals[owners[i]].x, forces[i].x);
    atomicAdd(&totals[owners[i]].y, forces[i].y);
    atomicAdd(&totals[owners[i]].z, forces[i].z);
}

void sum_pushes(Vec3 *d_totals, int body_count, int *d_owners, Vec3 *d_forces, int push_count)
{
    CUDA_CHECK(cudaMemset(d_totals, 0, body_count * sizeof(Vec3)));
    add_pushes<<<push_count / 128 + 1, 128>>>(d_totals, d_owners, d_forces, push_count);
    CUDA_CHECK(cudaGetLastError());
}
