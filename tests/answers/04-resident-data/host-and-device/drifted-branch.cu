// Expect wrong-result: the device has a version of its own, which lacks the floor.
// Says: prediction is right
#include <math.h>

#include "particles.h"

static __host__ __device__ float floor_push(float y, float stiffness)
{
#ifdef __CUDA_ARCH__
    return 0.0f;
#else
    return stiffness * fmaxf(-y, 0.0f);
#endif
}

static __host__ __device__ void advance(Particle *p, World world, float dt)
{
    p->velocity += (world.gravity - floor_push(p->y, world.stiffness)) * dt;
    p->x += world.wind * dt;
    p->y -= p->velocity * dt;
}

#include "both_sides.h"
