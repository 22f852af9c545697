// Expect wrong-result: the loop is gone, but only one thread is started.
#include "particles.h"

static __global__ void fall(Particle *particles, int n, float frame_ms)
{
    int i = threadIdx.x;
    particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

void fall_one_block(Particle *d_particles, int n, float frame_ms)
{
    fall<<<1, 1>>>(d_particles, n, frame_ms);
}
