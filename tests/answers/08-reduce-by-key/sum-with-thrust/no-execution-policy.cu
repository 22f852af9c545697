// Expect host-access: without thrust::device, Thrust takes plain pointers for the host's.
#include <thrust/execution_policy.h>
#include <thrust/functional.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>

#include "contacts.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128 };

struct AddForces {
    __host__ __device__ Vec3 operator()(Vec3 a, Vec3 b) const
    {
        return vec3_add(a, b);
    }
};

__global__ void deliver(Vec3 *totals, const int *run_owners, const Vec3 *run_sums, int run_count)
{
    int r = blockIdx.x * blockDim.x + threadIdx.x;
    if (r < run_count)
        totals[run_owners[r]] = run_sums[r];
}

void sum_pushes(Vec3 *d_totals, int body_count, int *d_owners, Vec3 *d_forces, int push_count)
{
    CUDA_CHECK(cudaMemset(d_totals, 0, body_count * sizeof(Vec3)));
    if (push_count == 0)
        return;

    thrust::sort_by_key(d_owners, d_owners + push_count, d_forces);

    int *d_run_owners;
    Vec3 *d_run_sums;
    CUDA_CHECK(cudaMalloc(&d_run_owners, push_count * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&d_run_sums, push_count * sizeof(Vec3)));

    auto ends = thrust::reduce_by_key(d_owners, d_owners + push_count, d_forces, d_run_owners,
                                      d_run_sums, thrust::equal_to<int>(), AddForces());
    int run_count = ends.first - d_run_owners;

    int block_count = (run_count + BLOCK_SIZE - 1) / BLOCK_SIZE;
    deliver<<<block_count, BLOCK_SIZE>>>(d_totals, d_run_owners, d_run_sums, run_count);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaFree(d_run_sums));
    CUDA_CHECK(cudaFree(d_run_owners));
}
