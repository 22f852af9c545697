/* There are more particles than threads. Read grid-stride.md first.
 *
 * Check with:  build/bin/warpup check 02-first-kernel/grid-stride */
#include "cuda_check.h"
#include "particles.h"

enum { BLOCK_SIZE = 128 };

static __global__ void fall(Particle *particles, int n, float frame_ms)
{
    // TODO: Move each of the n particles exactly once, however few threads the grid has.
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

/* The caller chooses the size of the grid. This function is right as it is. */
void fall_fixed_grid(Particle *d_particles, int n, float frame_ms, int block_count)
{
    fall<<<block_count, BLOCK_SIZE>>>(d_particles, n, frame_ms);
    CUDA_CHECK(cudaGetLastError());
}
