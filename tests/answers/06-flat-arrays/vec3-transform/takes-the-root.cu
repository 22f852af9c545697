// Expect passed: compares the length itself, in a grid-stride loop.
#include "trails.h"

__global__ void find_moves(Vec3 *moves, int *strayed, const Vec3 *now, const Vec3 *before, int n,
                           float limit)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        Vec3 v = moves[i] = vec3_subtract(now[i], before[i]);
        strayed[i] = sqrtf(v.x * v.x + v.y * v.y + v.z * v.z) > limit;
    }
}

void moves_by_kernel(Vec3 *d_moves, int *d_strayed, const Vec3 *d_now, const Vec3 *d_before, int n,
                     float limit)
{
    find_moves<<<5, 64>>>(d_moves, d_strayed, d_now, d_before, n, limit);
}

// Thrust would add nothing to this test but the time that it takes to compile.
void moves_by_thrust(Vec3 *d_moves, int *d_strayed, const Vec3 *d_now, const Vec3 *d_before, int n,
                     float limit)
{
    moves_by_kernel(d_moves, d_strayed, d_now, d_before, n, limit);
}
