// Expect wrong-result: each round runs the whole loop so far, and writes others' particles.
// Says: round 1 wrote to after[0]
#include "particles.h"

void line_up_round(const Particle *before, Particle *after, int i, float spacing)
{
    for (int k = 0; k <= i; k++) {
        float left_velocity = k > 0 ? before[k - 1].velocity : 0;
        after[k] = (Particle){k * spacing, before[k].y, (before[k].velocity + left_velocity) / 2};
    }
}
