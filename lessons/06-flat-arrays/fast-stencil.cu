/* The 7-point stencil, with a thread for each cell. */
#include <stdint.h>

#include "cuda_check.h"
#include "heat.h"

// TODO: Add a kernel in which a thread owns four cells along x, and loads them as one float4.
//       This one can stay, for the boxes on which that is not allowed.
static __global__ void diffuse(float *next, const float *heat, int nx, int ny, int nz, float rate)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int z = blockIdx.z * blockDim.z + threadIdx.z;
    if (x >= nx || y >= ny || z >= nz)
        return;

    int row = nx, plane = nx * ny;
    int i = z * plane + y * row + x;
    float here = heat[i];
    if (x == 0 || x == nx - 1 || y == 0 || y == ny - 1 || z == 0 || z == nz - 1) {
        next[i] = here; // The faces of the box keep their heat.
        return;
    }
    float around = heat[i - 1] + heat[i + 1] + heat[i - row] + heat[i + row] + heat[i - plane] +
                   heat[i + plane];
    next[i] = here + rate * (around - 6.0f * here);
}

static unsigned blocks_for(int cell_count, unsigned block_size)
{
    return (cell_count + block_size - 1) / block_size;
}

void diffuse_fast(float *d_next, const float *d_heat, int nx, int ny, int nz, float rate)
{
    if (nx == 0 || ny == 0 || nz == 0)
        return; // A grid of no blocks is an error.

    // A warp is 32 threads along x, so each of its loads is one run of neighbouring floats.
    dim3 block(32, 4, 2);
    dim3 grid(blocks_for(nx, block.x), blocks_for(ny, block.y), blocks_for(nz, block.z));
    diffuse<<<grid, block>>>(d_next, d_heat, nx, ny, nz, rate);
    CUDA_CHECK(cudaGetLastError());
}
