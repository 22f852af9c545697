// Expect passed: a round may read what it has itself written.
#include "particles.h"

void line_up_round(const Particle *before, Particle *after, int i, float spacing)
{
    after[i] = before[i];
    after[i].x = spacing * i;
    if (i != 0)
        after[i].velocity += before[i - 1].velocity;
    after[i].velocity *= 0.5f;
}
