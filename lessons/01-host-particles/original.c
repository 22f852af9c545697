/* The program as it was first written. It drew one picture a second. */
#include "particles.h"

void fall_one_second(Particle *particles, int n)
{
    for (int i = 0; i < n; i++)
        particles[i].y -= particles[i].velocity;
}

void line_up_in_order(Particle *particles, int n, float spacing)
{
    float x = 0;
    float left_velocity = 0; // To the left of the first particle there is only still air.
    for (int i = 0; i < n; i++) {
        float velocity = particles[i].velocity;
        particles[i].x = x;
        particles[i].velocity = (velocity + left_velocity) / 2;
        x += spacing;
        left_velocity = velocity;
    }
}
