/* The update, as it stood in the C program. Read host-and-device.md first.
 *
 * TODO: both_sides.h calls advance from a kernel, and from a loop on the host. Make the one
 *       function serve both. Keep the #include at the end, and do not copy the arithmetic. */
#include <math.h>

#include "particles.h"

/* How hard the floor accelerates a particle upwards: not at all, unless it has sunk in. */
static float floor_push(float y, float stiffness)
{
    return stiffness * fmaxf(-y, 0.0f);
}

/* Moves one particle by dt seconds. */
static void advance(Particle *p, World world, float dt)
{
    p->velocity += (world.gravity - floor_push(p->y, world.stiffness)) * dt;
    p->x += world.wind * dt;
    p->y -= p->velocity * dt;
}

#include "both_sides.h"
