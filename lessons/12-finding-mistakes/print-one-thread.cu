/* A lens, with a thread for each pixel. Read print-one-thread.md first.
 *
 * Check with:  build/bin/warpup check 12-finding-mistakes/print-one-thread */
#include <stdio.h>

#include "cuda_check.h"
#include "print-one-thread.h"

enum { BLOCK_WIDTH = 32, BLOCK_HEIGHT = 8 };

static __global__ void darken_pixels(float *pixels, int nx, int ny, Lens lens)
{
    dim3 at(blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y);
    if (at.x >= nx || at.y >= ny)
        return;
    float across = (float)(at.x - lens.x) * lens.pitch;
    float down = (float)(at.y - lens.y) * lens.pitch;
    float spread = 1 + lens.falloff * (across * across + down * down);
    pixels[at.y * nx + at.x] /= spread;
}

void darken(float *d_pixels, int nx, int ny, Lens lens)
{
    dim3 block(BLOCK_WIDTH, BLOCK_HEIGHT);
    dim3 grid((nx + BLOCK_WIDTH - 1) / BLOCK_WIDTH, (ny + BLOCK_HEIGHT - 1) / BLOCK_HEIGHT);
    darken_pixels<<<grid, block>>>(d_pixels, nx, ny, lens);
    CUDA_CHECK(cudaGetLastError());
}
