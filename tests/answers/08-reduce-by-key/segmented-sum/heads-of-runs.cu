// Expect passed: the thread of each run's first push adds up the run.
#include "contacts.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 64 };

__global__ void sum_from_heads(Vec3 *totals, const int *owners, const Vec3 *forces, int push_count)
{
    int head = blockIdx.x * blockDim.x + threadIdx.x;
    if (head >= push_count || (head > 0 && owners[head - 1] == owners[head]))
        return;
    Vec3 sum = forces[head];
    for (int i = head + 1; i < push_count && owners[i] == owners[head]; i++)
        sum = vec3_add(sum, forces[i]);
    totals[owners[head]] = sum;
}

void sum_sorted_pushes(Vec3 *d_totals, int body_count, const int *d_owners, const Vec3 *d_forces,
                       int push_count)
{
    CUDA_CHECK(cudaMemset(d_totals, 0, body_count * sizeof(Vec3)));
    sum_from_heads<<<push_count / BLOCK_SIZE + 1, BLOCK_SIZE>>>(d_totals, d_owners, d_forces,
                                                                push_count);
    CUDA_CHECK(cudaGetLastError());
}
