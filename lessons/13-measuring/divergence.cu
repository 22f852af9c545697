/* Sparks that cool: a few slowly, and most in one step. Read divergence.md first.
 *
 * TODO: Bring the glowing sparks together, so that a warp has 32 of them or none. */
#include "cuda_check.h"
#include "measuring.h"

enum { BLOCK_SIZE = 256 };

static __device__ float radiate(float heat)
{
    for (int k = 0; k < SUBSTEP_COUNT; k++)
        heat -= RADIATION * ((heat * heat) * (heat * heat) - 1);
    return heat;
}

__global__ void cool(float *heat, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    if (heat[i] > GLOWING)
        heat[i] = radiate(heat[i]);
    else
        heat[i] *= FADING;
}

void cool_sparks(float *d_heat, int *d_scratch, int n)
{
    if (n == 0)
        return;
    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    (void)d_scratch;
    cool<<<block_count, BLOCK_SIZE>>>(d_heat, n);
    CUDA_CHECK(cudaGetLastError());
}
