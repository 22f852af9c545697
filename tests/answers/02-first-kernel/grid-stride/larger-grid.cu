// Expect over-budget: the grid grows with n, whatever the caller asked for.
#include "particles.h"

static __global__ void fall(Particle *particles, int n, float frame_ms)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

void fall_fixed_grid(Particle *d_particles, int n, float frame_ms, int block_count)
{
    fall<<<n / 128 + 1, 128>>>(d_particles, n, frame_ms);
}
