/* Any number of particles: round the grid up, and guard the kernel. */
#include "particles.h"

enum { BLOCK_SIZE = 128 };

static __global__ void fall(Particle *particles, int n, float frame_ms)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    // The last block may have spare threads, which must do nothing.
    if (i < n)
        particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

void fall_any_count(Particle *d_particles, int n, float frame_ms)
{
    // Rounded up, so that a part of a block gets a whole one.
    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    if (block_count == 0)
        return; // A launch of no blocks is an error.
    fall<<<block_count, BLOCK_SIZE>>>(d_particles, n, frame_ms);
}
