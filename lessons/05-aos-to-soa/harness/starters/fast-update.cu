/* The update on a struct of arrays, with a thread for each particle. */
#include <stdint.h>

#include "cuda_check.h"
#include "fast.h"

enum { BLOCK_SIZE = 128 };

static __global__ void fall(float *y, const float *velocity, int n, float frame_ms)
{
    // TODO: Move four particles with each load and each store, wherever that is allowed.
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] -= velocity[i] * frame_ms * 0.001f;
}

void fall_fast(float *d_y, const float *d_velocity, int n, float frame_ms)
{
    if (n == 0)
        return; // A grid of no blocks is an error.

    fall<<<(n - 1) / BLOCK_SIZE + 1, BLOCK_SIZE>>>(d_y, d_velocity, n, frame_ms);
    CUDA_CHECK(cudaGetLastError());
}
