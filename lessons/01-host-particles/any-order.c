/* These rounds are right only if they run in order. Read any-order.md first.
 *
 * Check with:  build/bin/warpup check 01-host-particles/any-order */
#include "particles.h"

/* One round of the loop in line_up_in_order, which is in original.c. */
void line_up_round(const Particle *before, Particle *after, int i, float spacing)
{
    // TODO: Set after[i] from the four parameters alone, with nothing remembered between calls.
    //       What do these two variables hold when the original loop reaches round i?
    static float x;
    static float left_velocity;
    if (i == 0) {
        x = 0;
        left_velocity = 0;
    }

    after[i].x = x;
    after[i].y = before[i].y;
    after[i].velocity = (before[i].velocity + left_velocity) / 2;

    x += spacing;
    left_velocity = before[i].velocity;
}
