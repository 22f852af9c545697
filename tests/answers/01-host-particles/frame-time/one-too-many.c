// Expect crash: the loop runs past the array.
#include "particles.h"

void fall(Particle *particles, int n, float frame_ms)
{
    for (int i = 0; i <= n; i++)
        particles[i].y -= particles[i].velocity * frame_ms * 0.001f; // FAULT
}
