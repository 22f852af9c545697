/* The original's two loops, folded into one kernel. It loses pushes. Read sum-with-atomics.md
 * first.
 *
 * Check with:  warpup check 08-reduce-by-key/sum-with-atomics */
#include "contacts.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128 };

/* Thread i clears total i, and adds push i to its owner's total. */
__global__ void add_pushes(Vec3 *totals, int body_count, const int *owners, const Vec3 *forces,
                           int push_count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    // TODO: Another thread may have added to this total already. When is it safe to clear it?
    if (i < body_count)
        totals[i] = {0, 0, 0};
    // TODO: Several threads may be adding to the same total.
    if (i < push_count)
        totals[owners[i]] = vec3_add(totals[owners[i]], forces[i]);
}

void sum_pushes_with_atomics(Vec3 *d_totals, int body_count, const int *d_owners,
                             const Vec3 *d_forces, int push_count)
{
    int thread_count = body_count > push_count ? body_count : push_count;
    if (thread_count == 0)
        return;
    int block_count = (thread_count + BLOCK_SIZE - 1) / BLOCK_SIZE;
    add_pushes<<<block_count, BLOCK_SIZE>>>(d_totals, body_count, d_owners, d_forces, push_count);
    CUDA_CHECK(cudaGetLastError());
}
