/* The sequential program that lesson 02 ports. */
#include "particles.h"

void fall_on_cpu(Particle *particles, int n, float frame_ms)
{
    for (int i = 0; i < n; i++)
        particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}
