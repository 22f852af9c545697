// Expect wrong-result: the division has rounded down before ceil sees it.
#include "particles.h"

static __global__ void fall(Particle *particles, int n, float frame_ms)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

void fall_any_count(Particle *d_particles, int n, float frame_ms)
{
    int block_count = (int)ceil((double)(n / 128));
    if (block_count > 0)
        fall<<<block_count, 128>>>(d_particles, n, frame_ms);
}
