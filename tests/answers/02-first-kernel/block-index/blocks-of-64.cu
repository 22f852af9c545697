// Expect passed: another block size.
#include "particles.h"

static __global__ void fall(Particle *particles, int n, float frame_ms)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

void fall_whole_blocks(Particle *d_particles, int n, float frame_ms)
{
    fall<<<n / 64, 64>>>(d_particles, n, frame_ms);
}
