// Expect over-budget: every body reads every push.
// Says: Do not search the whole list
#include "contacts.h"
#include "cuda_check.h"

__global__ void gather(Vec3 *totals, int body_count, const int *owners, const Vec3 *forces,
                       int push_count)
{
    int b = blockIdx.x * blockDim.x + threadIdx.x;
    if (b >= body_count)
        return;
    Vec3 sum = {0, 0, 0};
    for (int i = 0; i < push_count; i++)
        if (owners[i] == b)
            sum = vec3_add(sum, forces[i]);
    totals[b] = sum;
}

void sum_pushes(Vec3 *d_totals, int body_count, int *d_owners, Vec3 *d_forces, int push_count)
{
    gather<<<body_count / 128 + 1, 128>>>(d_totals, body_count, d_owners, d_forces, push_count);
    CUDA_CHECK(cudaGetLastError());
}
