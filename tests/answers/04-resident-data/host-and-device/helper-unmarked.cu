// Expect wrong-result: nvcc only warns about the helper, and builds a kernel that does nothing.
// Says: everything that it calls
#include <math.h>

#include "particles.h"

static float floor_push(float y, float stiffness)
{
    return stiffness * fmaxf(-y, 0.0f);
}

static __host__ __device__ void advance(Particle *p, World world, float dt)
{
    p->velocity += (world.gravity - floor_push(p->y, world.stiffness)) * dt;
    p->x += world.wind * dt;
    p->y -= p->velocity * dt;
}

#include "both_sides.h"
