// Expect host-access: the CPU cannot follow a pointer to the GPU's memory.
#include "particles.h"

void fall_one_block(Particle *d_particles, int n, float frame_ms)
{
    for (int i = 0; i < n; i++)
        d_particles[i].y -= d_particles[i].velocity * frame_ms * 0.001f; // FAULT
}
