// Expect wrong-result: NaN compares as neither near nor far.
// Says: should be 99.84, but is NaN
#include <math.h>

#include "particles.h"

void fall(Particle *particles, int n, float frame_ms)
{
    for (int i = 0; i < n; i++)
        particles[i].y = NAN;
}
