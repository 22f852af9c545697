// Expect wrong-result: it is right only for a frame of 16 ms.
// Says: 2 particles and a frame of 8.25 ms
#include "particles.h"

void fall(Particle *particles, int n, float frame_ms)
{
    for (int i = 0; i < n; i++)
        particles[i].y -= particles[i].velocity * 0.016f;
}
