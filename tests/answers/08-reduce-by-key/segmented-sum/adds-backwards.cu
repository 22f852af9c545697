// Expect wrong-result: another order rounds in another way.
// Says: only in rounding
#include "contacts.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128 };

static __device__ int first_push_from(int body, const int *owners, int push_count)
{
    int low = 0;
    int high = push_count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (owners[middle] < body)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

__global__ void sum_for_each_body(Vec3 *totals, int body_count, const int *owners,
                                  const Vec3 *forces, int push_count)
{
    int b = blockIdx.x * blockDim.x + threadIdx.x;
    if (b >= body_count)
        return;
    int first = first_push_from(b, owners, push_count);
    int end = first_push_from(b + 1, owners, push_count);

    Vec3 sum = {0, 0, 0};
    for (int i = end - 1; i >= first; i--)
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
