// Expect race: every thread runs the whole loop.
#include "particles.h"

static __global__ void fall(Particle *particles, int n, float frame_ms)
{
    for (int i = 0; i < n; i++)
        particles[i].y -= particles[i].velocity * frame_ms * 0.001f; // FAULT
}

void fall_one_block(Particle *d_particles, int n, float frame_ms)
{
    fall<<<1, n>>>(d_particles, n, frame_ms);
}
