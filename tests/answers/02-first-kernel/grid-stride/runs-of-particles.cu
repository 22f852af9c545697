// Expect passed: each thread takes a run of neighbours.
#include "particles.h"

static __global__ void fall(Particle *particles, int n, float frame_ms)
{
    int each = n / (gridDim.x * blockDim.x) + 1;
    int first = (blockIdx.x * blockDim.x + threadIdx.x) * each;
    for (int i = first; i < min(first + each, n); i++)
        particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

void fall_fixed_grid(Particle *d_particles, int n, float frame_ms, int block_count)
{
    fall<<<block_count, 128>>>(d_particles, n, frame_ms);
}
