// Expect bad-launch: a block holds 1024 threads at most.
#include "particles.h"

static __global__ void fall(Particle *particles, int n, float frame_ms)
{
    int i = threadIdx.x;
    particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

void fall_whole_blocks(Particle *d_particles, int n, float frame_ms)
{
    fall<<<1, n>>>(d_particles, n, frame_ms); // FAULT
}
