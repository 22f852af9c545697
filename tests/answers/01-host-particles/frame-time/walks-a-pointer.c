// Expect passed: the conversion is hoisted out of the loop.
#include "particles.h"

void fall(Particle *particles, int n, float frame_ms)
{
    float seconds = frame_ms / 1000;
    for (Particle *p = particles; p != particles + n; p++)
        p->y -= seconds * p->velocity;
}
