/* This was meant to add up the pushes on each body. It gives a body part of its total, or another
 * body's, or nothing at all. Read sum-with-thrust.md first.
 *
 * Check with:  warpup check 08-reduce-by-key/sum-with-thrust
 * Thrust takes about 20 seconds to compile, so think before you check. */
#include <thrust/execution_policy.h>
#include <thrust/functional.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>

#include "contacts.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128 };

/* Thrust takes an operation as an object that can be called. */
struct AddForces {
    __host__ __device__ Vec3 operator()(Vec3 a, Vec3 b) const
    {
        return vec3_add(a, b);
    }
};

/* Thread r delivers the sum of run r. */
__global__ void deliver(Vec3 *totals, const int *run_owners, const Vec3 *run_sums, int run_count)
{
    int r = blockIdx.x * blockDim.x + threadIdx.x;
    // TODO: Whose sum is run_sums[r]?
    if (r < run_count)
        totals[r] = run_sums[r];
}

/* The CPU original:  totals[owners[i]] = vec3_add(totals[owners[i]], forces[i]); */
void sum_pushes(Vec3 *d_totals, int body_count, int *d_owners, Vec3 *d_forces, int push_count)
{
    // TODO: A body that touches nothing is in no push. What is its total, and who writes it?
    if (push_count == 0)
        return;

    // TODO: reduce_by_key adds up only neighbours that have the same key.

    // At worst every push is a run by itself.
    int *d_run_owners;
    Vec3 *d_run_sums;
    CUDA_CHECK(cudaMalloc(&d_run_owners, push_count * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&d_run_sums, push_count * sizeof(Vec3)));

    // thrust::device says that these plain pointers point to the device.
    auto ends =
        thrust::reduce_by_key(thrust::device, d_owners, d_owners + push_count, d_forces,
                              d_run_owners, d_run_sums, thrust::equal_to<int>(), AddForces());
    int run_count = ends.first - d_run_owners;
    if (run_count > body_count)
        run_count = body_count; // This stopped a crash. But how can runs outnumber bodies?

    int block_count = (run_count + BLOCK_SIZE - 1) / BLOCK_SIZE;
    deliver<<<block_count, BLOCK_SIZE>>>(d_totals, d_run_owners, d_run_sums, run_count);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaFree(d_run_sums));
    CUDA_CHECK(cudaFree(d_run_owners));
}
