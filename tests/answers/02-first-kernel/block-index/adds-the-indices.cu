// Expect race: thread 1 of block 0 and thread 0 of block 1 get the same particle.
#include "particles.h"

static __global__ void fall(Particle *particles, int n, float frame_ms)
{
    int i = blockIdx.x + threadIdx.x;
    particles[i].y -= particles[i].velocity * frame_ms * 0.001f; // FAULT
}

void fall_whole_blocks(Particle *d_particles, int n, float frame_ms)
{
    fall<<<n / 128, 128>>>(d_particles, n, frame_ms);
}
