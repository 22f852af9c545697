// Expect wrong-result: particle 0 has no neighbour on its left.
// Says: after[0].velocity
#include "particles.h"

void line_up_round(const Particle *before, Particle *after, int i, float spacing)
{
    after[i].x = i * spacing;
    after[i].y = before[i].y;
    after[i].velocity = (before[i].velocity + before[i - 1].velocity) / 2;
}
