/* The pushes on each body, added up with Thrust: sort by body, sum each run, deliver the sums. */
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

/* Thread r delivers the sum of run r. After the sort a body has one run at most, so no two threads
 * write the same total. */
__global__ void deliver(Vec3 *totals, const int *run_owners, const Vec3 *run_sums, int run_count)
{
    int r = blockIdx.x * blockDim.x + threadIdx.x;
    if (r < run_count)
        totals[run_owners[r]] = run_sums[r];
}

/* The CPU original:  totals[owners[i]] = vec3_add(totals[owners[i]], forces[i]); */
void sum_pushes(Vec3 *d_totals, int body_count, int *d_owners, Vec3 *d_forces, int push_count)
{
    // A body that touches nothing has no run, so this is the only write that its total gets.
    CUDA_CHECK(cudaMemset(d_totals, 0, body_count * sizeof(Vec3)));
    if (push_count == 0)
        return;

    // reduce_by_key adds up only neighbours, so bring each body's pushes together first.
    thrust::sort_by_key(thrust::device, d_owners, d_owners + push_count, d_forces);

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

    int block_count = (run_count + BLOCK_SIZE - 1) / BLOCK_SIZE;
    deliver<<<block_count, BLOCK_SIZE>>>(d_totals, d_run_owners, d_run_sums, run_count);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaFree(d_run_sums));
    CUDA_CHECK(cudaFree(d_run_owners));
}
