/* A round that needs no other round. */
#include "particles.h"

/* One round of the loop in line_up_in_order, which is in original.c. */
void line_up_round(const Particle *before, Particle *after, int i, float spacing)
{
    // No round writes to `before`, so it holds the old velocity whichever rounds have run.
    float x = (float)i * spacing;
    float left_velocity = i > 0 ? before[i - 1].velocity : 0;

    after[i].x = x;
    after[i].y = before[i].y;
    after[i].velocity = (before[i].velocity + left_velocity) / 2;
}
