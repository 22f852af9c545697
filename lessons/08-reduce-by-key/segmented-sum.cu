/* These totals are right to the last bit, but every body reads the whole list to find its few
 * pushes. Read segmented-sum.md first.
 *
 * Check with:  warpup check 08-reduce-by-key/segmented-sum */
#include "contacts.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128 };

/* Thread b owns the total of body b. */
__global__ void sum_for_each_body(Vec3 *totals, int body_count, const int *owners,
                                  const Vec3 *forces, int push_count)
{
    int b = blockIdx.x * blockDim.x + threadIdx.x;
    if (b >= body_count)
        return;

    // TODO: The owners are sorted. Find where this body's pushes begin and end, and read only
    // those.
    Vec3 sum = {0, 0, 0};
    for (int i = 0; i < push_count; i++)
        if (owners[i] == b)
            sum = vec3_add(sum, forces[i]);
    totals[b] = sum;
}

void sum_sorted_pushes(Vec3 *d_totals, int body_count, const int *d_owners, const Vec3 *d_forces,
                       int push_count)
{
    if (body_count == 0)
        return;
    int block_count = (body_count + BLOCK_SIZE - 1) / BLOCK_SIZE;
    sum_for_each_body<<<block_count, BLOCK_SIZE>>>(d_totals, body_count, d_owners, d_forces,
                                                   push_count);
    CUDA_CHECK(cudaGetLastError());
}
