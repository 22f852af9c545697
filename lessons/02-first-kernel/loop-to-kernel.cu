/* This runs on the GPU, and is slower than the CPU. Read loop-to-kernel.md first.
 *
 * Check with:  build/bin/warpup check 02-first-kernel/loop-to-kernel */
#include "particles.h"

static __global__ void fall(Particle *particles, int n, float frame_ms)
{
    // TODO: Move just one particle: the one that belongs to this thread.
    for (int i = 0; i < n; i++)
        particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

/* n is from 1 to 128. */
void fall_one_block(Particle *d_particles, int n, float frame_ms)
{
    // TODO: Start one thread for each particle, all in one block.
    fall<<<1, 1>>>(d_particles, n, frame_ms);
}
