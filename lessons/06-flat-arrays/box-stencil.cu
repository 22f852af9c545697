/* This port was tested on a cube, and on a cube it is right. Read box-stencil.md first.
 *
 * Check with:  build/bin/warpup check 06-flat-arrays/box-stencil */
#include "cuda_check.h"
#include "heat.h"

// TODO: Make the kernel and its launch right for any nx, ny and nz. original.c is the reference.
//       Keep threadIdx.x running along x: the check counts sectors.
__global__ void diffuse(float *next, const float *heat, int n, float rate)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int z = blockIdx.z * blockDim.z + threadIdx.z;
    if (x >= n || y >= n || z >= n)
        return;

    int row = n, plane = n * n;
    int i = z * plane + y * row + x;
    float here = heat[i];
    if (x == 0 || x == n - 1 || y == 0 || y == n - 1 || z == 0 || z == n - 1) {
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

void diffuse_on_gpu(float *d_next, const float *d_heat, int nx, int ny, int nz, float rate)
{
    int n = nx;
    if (n == 0)
        return; // A grid of no blocks is an error.

    dim3 block(32, 4, 2);
    dim3 grid(blocks_for(n, block.x), blocks_for(n, block.y), blocks_for(n, block.z));
    diffuse<<<grid, block>>>(d_next, d_heat, n, rate);
    CUDA_CHECK(cudaGetLastError());
}
