// Expect passed: no helper, and the markers in the other order.
#include "particles.h"

__device__ __host__ inline void advance(Particle *p, const World &world, float dt)
{
    if (p->y < 0)
        p->velocity += world.stiffness * p->y * dt;
    p->velocity += world.gravity * dt;
    p->x += world.wind * dt;
    p->y -= p->velocity * dt;
}

#include "both_sides.h"
