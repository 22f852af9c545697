// Expect no-progress: the index never moves.
#include "particles.h"

void fall(Particle *particles, int n, float frame_ms)
{
    for (int i = 0; i < n;)
        particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}
