/* These totals are accurate, and have the same bits whatever the order of the pushes. But it takes
 * two sorts to fix the order of addition. Read fast-sum.md first.
 *
 * Check with:  warpup check 08-reduce-by-key/fast-sum */
#include "cuda_check.h"
#include "fast_sum.h"
#include "primitives/primitives.h"

enum { BLOCK_SIZE = 256 };

/* The first push whose owner is at least body, or push_count if there is none. */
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

/* Thread b owns the total of body b. */
static __global__ void add_runs(float *totals, int body_count, const int *owners,
                                const float *forces, int push_count)
{
    int b = blockIdx.x * blockDim.x + threadIdx.x;
    if (b >= body_count)
        return;
    // Even doubles drift over millions of additions, so what each one loses is kept as well.
    double sum = 0, lost = 0;
    for (int i = first_push_from(b, owners, push_count); i < push_count && owners[i] == b; i++) {
        double term = forces[i] + lost;
        double next = sum + term;
        lost = term - (next - sum);
        sum = next;
    }
    totals[b] = (float)sum;
}

size_t sum_scratch_bytes(int body_count, int push_count)
{
    // TODO: Ask for what your own method needs.
    return push_count * (sizeof(int) + sizeof(float));
}

void sum_repeatably(float *d_totals, int body_count, const int *d_owners, const float *d_forces,
                    int push_count, void *d_scratch)
{
    if (body_count == 0)
        return;
    // TODO: Add in a way that does not care about order, and do without both sorts.
    int *d_sorted_owners = (int *)d_scratch;
    float *d_sorted_forces = (float *)(d_sorted_owners + push_count);
    size_t bytes = push_count * sizeof(int);
    CUDA_CHECK(cudaMemcpy(d_sorted_owners, d_owners, bytes, cudaMemcpyDeviceToDevice));
    CUDA_CHECK(cudaMemcpy(d_sorted_forces, d_forces, bytes, cudaMemcpyDeviceToDevice));
    // By the bits of the force, and then by owner. The second sort keeps the order of the first.
    device_sort_pairs((unsigned *)d_sorted_forces, d_sorted_owners, push_count);
    device_sort_pairs((unsigned *)d_sorted_owners, (int *)d_sorted_forces, push_count);

    int block_count = (body_count + BLOCK_SIZE - 1) / BLOCK_SIZE;
    add_runs<<<block_count, BLOCK_SIZE>>>(d_totals, body_count, d_sorted_owners, d_sorted_forces,
                                          push_count);
    CUDA_CHECK(cudaGetLastError());
}
