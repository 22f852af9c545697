// Expect wrong-result: after[i - 1] may not have been written yet.
// Says: in the order 0, 2, 1
#include "particles.h"

void line_up_round(const Particle *before, Particle *after, int i, float spacing)
{
    after[i].x = i > 0 ? after[i - 1].x + spacing : 0;
    after[i].y = before[i].y;
    after[i].velocity = (before[i].velocity + (i > 0 ? before[i - 1].velocity : 0)) / 2;
}
