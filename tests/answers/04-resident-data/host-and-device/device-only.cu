// Expect build-error: the kernel can call it now, and the host no longer can.
#include <math.h>

#include "particles.h"

static __device__ float floor_push(float y, float stiffness)
{
    return stiffness * fmaxf(-y, 0.0f);
}

static __device__ void advance(Particle *p, World world, float dt)
{
    p->velocity += (world.gravity - floor_push(p->y, world.stiffness)) * dt;
    p->x += world.wind * dt;
    p->y -= p->velocity * dt;
}

#include "both_sides.h"
