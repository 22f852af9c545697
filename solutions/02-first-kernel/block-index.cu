/* Many blocks, and a different particle for each of their threads. */
#include "particles.h"

enum { BLOCK_SIZE = 128 };

static __global__ void fall(Particle *particles, float frame_ms)
{
    // Skip the particles of all the blocks before this one, then count on within it.
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

/* n is a positive multiple of 128. */
void fall_whole_blocks(Particle *d_particles, int n, float frame_ms)
{
    int block_count = n / BLOCK_SIZE;
    fall<<<block_count, BLOCK_SIZE>>>(d_particles, frame_ms);
}
