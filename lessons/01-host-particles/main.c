/* The whole program of lesson 01: drops one particle for a second on three screens, all of which
 * must agree. README.md has the command that builds it. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "particles.h"

int main(void)
{
    const Particle start = {.x = 0, .y = 100, .velocity = 10};
    Particle want = start;
    fall_one_second(&want, 1);

    int status = EXIT_SUCCESS;
    for (int frame_count = 30; frame_count <= 120; frame_count *= 2) {
        Particle p = start;
        for (int frame = 0; frame < frame_count; frame++)
            fall(&p, 1, 1000.0f / (float)frame_count);
        printf("%3d frames a second: fell %.1f m in one second\n", frame_count, start.y - p.y);
        if (!(fabsf(p.y - want.y) <= 0.01f)) // Written so that NaN fails.
            status = EXIT_FAILURE;
    }
    return status;
}
