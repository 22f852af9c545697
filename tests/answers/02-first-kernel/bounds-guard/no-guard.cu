// Expect out-of-bounds: the grid is rounded up, and the spare threads work too.
#include "particles.h"

static __global__ void fall(Particle *particles, int n, float frame_ms)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    particles[i].y -= particles[i].velocity * frame_ms * 0.001f; // FAULT
}

void fall_any_count(Particle *d_particles, int n, float frame_ms)
{
    if (n > 0)
        fall<<<(n + 127) / 128, 128>>>(d_particles, n, frame_ms);
}
