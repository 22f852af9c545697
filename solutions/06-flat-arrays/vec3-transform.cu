/* Differences and comparisons of Vec3s, as a kernel and with Thrust. Both use the same functors. */
#include <thrust/execution_policy.h>
#include <thrust/transform.h>

#include "cuda_check.h"
#include "trails.h"

enum { BLOCK_SIZE = 128 };

struct Difference {
    __host__ __device__ Vec3 operator()(Vec3 a, Vec3 b) const
    {
        return vec3_subtract(a, b);
    }
};

struct LongerThan {
    float limit; // Not negative, so comparing squares is comparing lengths.

    __host__ __device__ bool operator()(Vec3 v) const
    {
        return vec3_dot(v, v) > limit * limit;
    }
};

/* Thread i owns particle i. The move is compared while it is still in registers. */
__global__ void find_moves(Vec3 *moves, int *strayed, const Vec3 *now, const Vec3 *before, int n,
                           float limit)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    Vec3 move = Difference()(now[i], before[i]);
    moves[i] = move;
    strayed[i] = LongerThan{limit}(move);
}

void moves_by_kernel(Vec3 *d_moves, int *d_strayed, const Vec3 *d_now, const Vec3 *d_before, int n,
                     float limit)
{
    if (n == 0)
        return; // A grid of no blocks is an error.

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    find_moves<<<block_count, BLOCK_SIZE>>>(d_moves, d_strayed, d_now, d_before, n, limit);
    CUDA_CHECK(cudaGetLastError());
}

void moves_by_thrust(Vec3 *d_moves, int *d_strayed, const Vec3 *d_now, const Vec3 *d_before, int n,
                     float limit)
{
    // A plain pointer does not say where it points, so thrust::device must.
    thrust::transform(thrust::device, d_now, d_now + n, d_before, d_moves, Difference());
    thrust::transform(thrust::device, d_moves, d_moves + n, d_strayed, LongerThan{limit});
}
