// Expect wrong-result: the fraction of a millisecond is dropped.
#include "particles.h"

void fall(Particle *particles, int n, float frame_ms)
{
    for (int i = 0; i < n; i++)
        particles[i].y -= particles[i].velocity * (int)frame_ms * 0.001f;
}
