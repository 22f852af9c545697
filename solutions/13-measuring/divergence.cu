/* Sparks that cool: a few slowly, and most in one step. */
#include "cuda_check.h"
#include "measuring.h"

enum { BLOCK_SIZE = 256 };

static __device__ float radiate(float heat)
{
    for (int k = 0; k < SUBSTEP_COUNT; k++)
        heat -= RADIATION * ((heat * heat) * (heat * heat) - 1);
    return heat;
}

/* Does the quick work, and only lists the slow. The list's order does not matter. */
__global__ void fade_or_list(float *heat, int *list, int *listed_count, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    if (heat[i] > GLOWING)
        list[atomicAdd(listed_count, 1)] = i;
    else
        heat[i] *= FADING;
}

/* Only the last warp that has any work can have idle threads. */
__global__ void cool_listed(float *heat, const int *list, const int *listed_count)
{
    int slot = blockIdx.x * blockDim.x + threadIdx.x;
    if (slot < *listed_count)
        heat[list[slot]] = radiate(heat[list[slot]]);
}

void cool_sparks(float *d_heat, int *d_scratch, int n)
{
    if (n == 0)
        return;
    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    int *d_list = d_scratch, *d_listed_count = d_scratch + n;
    CUDA_CHECK(cudaMemsetAsync(d_listed_count, 0, sizeof(int)));
    fade_or_list<<<block_count, BLOCK_SIZE>>>(d_heat, d_list, d_listed_count, n);
    CUDA_CHECK(cudaGetLastError());

    // A grid for the longest possible list spares the host a wait for its length.
    cool_listed<<<block_count, BLOCK_SIZE>>>(d_heat, d_list, d_listed_count);
    CUDA_CHECK(cudaGetLastError());
}
