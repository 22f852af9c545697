/* One update, compiled twice: the host and the device cannot drift apart. */
#include <math.h>

#include "particles.h"

/* How hard the floor accelerates a particle upwards: not at all, unless it has sunk in. */
static __host__ __device__ float floor_push(float y, float stiffness)
{
    return stiffness * fmaxf(-y, 0.0f);
}

/* Moves one particle by dt seconds. */
static __host__ __device__ void advance(Particle *p, World world, float dt)
{
    p->velocity += (world.gravity - floor_push(p->y, world.stiffness)) * dt;
    p->x += world.wind * dt;
    p->y -= p->velocity * dt;
}

#include "both_sides.h"
