/* The sequential program that lesson 04 ports. */
#include <math.h>

#include "particles.h"

void fall_on_cpu(Particle *particles, int n, float frame_ms)
{
    for (int i = 0; i < n; i++)
        particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

void bounce_on_cpu(Particle *particles, int n, World world, float frame_ms)
{
    float dt = frame_ms * 0.001f;
    for (int i = 0; i < n; i++) {
        Particle *p = &particles[i];
        p->velocity += (world.gravity - world.stiffness * fmaxf(-p->y, 0.0f)) * dt;
        p->x += world.wind * dt;
        p->y -= p->velocity * dt;
    }
}
