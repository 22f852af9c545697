/* The loop as a kernel: one thread for each round. */
#include "particles.h"

/* Thread i moves particle i. */
static __global__ void fall(Particle *particles, float frame_ms)
{
    int i = threadIdx.x;
    particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

/* n is from 1 to 128. */
void fall_one_block(Particle *d_particles, int n, float frame_ms)
{
    // The launch has taken the place of the `for`, so this is where n went.
    fall<<<1, n>>>(d_particles, frame_ms);
}
