/* Two passes over a map of hills. */
#include "cuda_check.h"
#include "measuring.h"

enum { BLOCK_WIDTH = 32, BLOCK_HEIGHT = 8, BLOCK_SIZE = BLOCK_WIDTH * BLOCK_HEIGHT };

__global__ void melt_snow(float *snow, const float *heights, int cell_count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= cell_count)
        return;

    float warmth = expf(-heights[i] / 40);
    snow[i] /= 1 + warmth * sqrtf(snow[i]);
}

__global__ void find_slopes(float *slopes, const float *heights, int nx, int ny)
{
    // A warp's threads differ in x, so x must run along a row, where cells are side by side.
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= ny || column >= nx)
        return;

    int i = row * nx + column;
    float here = heights[i];
    float east = column + 1 < nx ? heights[i + 1] : here;
    float north = row + 1 < ny ? heights[i + nx] : here;
    slopes[i] = fabsf(east - here) + fabsf(north - here);
}

void survey(float *d_snow, float *d_slopes, const float *d_heights, int nx, int ny)
{
    int cell_count = nx * ny;
    if (cell_count == 0)
        return;

    int block_count = (cell_count + BLOCK_SIZE - 1) / BLOCK_SIZE;
    melt_snow<<<block_count, BLOCK_SIZE>>>(d_snow, d_heights, cell_count);
    CUDA_CHECK(cudaGetLastError());

    dim3 block(BLOCK_WIDTH, BLOCK_HEIGHT);
    dim3 grid((nx + block.x - 1) / block.x, (ny + block.y - 1) / block.y);
    find_slopes<<<grid, block>>>(d_slopes, d_heights, nx, ny);
    CUDA_CHECK(cudaGetLastError());
}
