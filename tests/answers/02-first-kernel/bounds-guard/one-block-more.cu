// Expect passed: a spare block is harmless behind a guard.
#include "particles.h"

static __global__ void fall(Particle *particles, int n, float frame_ms)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

void fall_any_count(Particle *d_particles, int n, float frame_ms)
{
    fall<<<n / 256 + 1, 256>>>(d_particles, n, frame_ms);
}
