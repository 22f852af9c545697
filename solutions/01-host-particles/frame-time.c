/* Particles that fall at the same speed on every screen. */
#include "particles.h"

void fall(Particle *particles, int n, float frame_ms)
{
    // A millisecond is 0.001 s. The f keeps the arithmetic in float.
    for (int i = 0; i < n; i++)
        particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}
