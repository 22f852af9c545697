/* The program as it was first written. It drew one picture a second. */
#include "particles.h"

void fall_one_second(Particle *particles, int n)
{
    for (int i = 0; i < n; i++)
        particles[i].y -= particles[i].velocity;
}
