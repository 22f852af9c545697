/* The same job twice: as a kernel, and with Thrust. Read vec3-transform.md first.
 *
 * Check with:  build/bin/warpup check 06-flat-arrays/vec3-transform */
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

// TODO: Write a functor that holds a limit, and tells whether a Vec3 is longer than that.

__global__ void find_moves(Vec3 *moves, int *strayed, const Vec3 *now, const Vec3 *before, int n,
                           float limit)
{
    // TODO: Store the move of this thread's particle, and whether it is longer than the limit.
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
    // TODO: Make this run on the device.
    thrust::transform(d_now, d_now + n, d_before, d_moves, Difference());
    // TODO: Fill d_strayed from d_moves, with a second transform.
}
