// Expect passed: another order, and another rounding.
#include "particles.h"

void fall(Particle *particles, int n, float frame_ms)
{
    while (n-- > 0)
        particles[n].y = (float)(particles[n].y - particles[n].velocity * (frame_ms / 1000.0));
}
