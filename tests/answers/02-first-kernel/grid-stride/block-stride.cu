// Expect race: a step of one block lands on the particles of the next.
#include "particles.h"

static __global__ void fall(Particle *particles, int n, float frame_ms)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x)
        particles[i].y -= particles[i].velocity * frame_ms * 0.001f; // FAULT
}

void fall_fixed_grid(Particle *d_particles, int n, float frame_ms, int block_count)
{
    fall<<<block_count, 128>>>(d_particles, n, frame_ms);
}
