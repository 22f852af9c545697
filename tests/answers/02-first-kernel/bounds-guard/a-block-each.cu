// Expect over-budget: blocks of one thread dodge the guard, and waste the GPU.
#include "particles.h"

static __global__ void fall(Particle *particles, int n, float frame_ms)
{
    int i = blockIdx.x;
    particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

void fall_any_count(Particle *d_particles, int n, float frame_ms)
{
    if (n > 0)
        fall<<<n, 1>>>(d_particles, n, frame_ms);
}
