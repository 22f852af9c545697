// Expect wrong-result: the faces in x are computed, from cells of the rows beside them.
#include <stdint.h>

#include "cuda_check.h"
#include "heat.h"

__global__ void by_ones(float *next, const float *heat, int nx, int ny, int nz, float rate)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, plane = nx * ny;
    int x = i % nx, y = i / nx % ny, z = i / plane;
    if (z >= nz)
        return;
    float h = heat[i];
    if (x > 0 && x < nx - 1 && y > 0 && y < ny - 1 && z > 0 && z < nz - 1)
        h += rate * (heat[i - 1] + heat[i + 1] + heat[i - nx] + heat[i + nx] + heat[i - plane] +
                     heat[i + plane] - 6 * h);
    next[i] = h;
}

__global__ void by_fours(float4 *next, const float4 *heat, int row, int ny, int nz, float rate)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, plane = row * ny;
    int x = i % row, y = i / row % ny, z = i / plane;
    if (z >= nz)
        return;
    float4 h = heat[i], result = h;
    if (y > 0 && y < ny - 1 && z > 0 && z < nz - 1) {
        float4 f = heat[i - row], b = heat[i + row], d = heat[i - plane], u = heat[i + plane];
        result.x += rate * (heat[i - 1].w + h.y + f.x + b.x + d.x + u.x - 6 * h.x);
        result.y += rate * (h.x + h.z + f.y + b.y + d.y + u.y - 6 * h.y);
        result.z += rate * (h.y + h.w + f.z + b.z + d.z + u.z - 6 * h.z);
        result.w += rate * (h.z + heat[i + 1].x + f.w + b.w + d.w + u.w - 6 * h.w);
    }
    next[i] = result;
}

void diffuse_fast(float *d_next, const float *d_heat, int nx, int ny, int nz, float rate)
{
    int n = nx * ny * nz;
    if (n == 0)
        return;
    if (nx % 4 == 0 && ((uintptr_t)d_next | (uintptr_t)d_heat) % 16 == 0)
        by_fours<<<n / 1024 + 1, 256>>>((float4 *)d_next, (const float4 *)d_heat, nx / 4, ny, nz,
                                        rate);
    else
        by_ones<<<n / 256 + 1, 256>>>(d_next, d_heat, nx, ny, nz, rate);
    CUDA_CHECK(cudaGetLastError());
}
