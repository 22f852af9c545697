/* These spheres have a spring and no damper, so they bounce for ever, and only one sphere of each
 * pair is pushed. Read contact-forces.md first.
 *
 * Check with:  warpup check 08-reduce-by-key/contact-forces */
#include "cuda_check.h"
#include "forces.h"

enum { BLOCK_SIZE = 128 };

/* The force on sphere a. relative_velocity is a's velocity less b's. */
static __device__ Vec3 contact_force(float4 a, float4 b, Vec3 relative_velocity, Material material)
{
    Vec3 apart = {a.x - b.x, a.y - b.y, a.z - b.z};
    float distance = sqrtf(vec3_dot(apart, apart));
    // TODO: What if the two centres are the same? The original pushes a along +y.
    Vec3 normal = vec3_scale(apart, 1 / distance);

    float spring = material.kn * (a.w + b.w - distance);
    // TODO: Add the damper, which resists motion along the normal.
    return vec3_scale(normal, spring);
}

/* Thread c owns contact c and its two pushes. It only reads the bodies, which others share. */
__global__ void push_apart(int *owners, Vec3 *forces, const Contact *contacts, int contact_count,
                           const float4 *spheres, const Vec3 *velocities, Material material)
{
    int c = blockIdx.x * blockDim.x + threadIdx.x;
    if (c >= contact_count)
        return;
    int a = contacts[c].a;
    int b = contacts[c].b;
    Vec3 relative_velocity = vec3_subtract(velocities[a], velocities[b]);
    Vec3 force = contact_force(spheres[a], spheres[b], relative_velocity, material);

    // TODO: A contact pushes both its bodies. forces.h says where the two pushes go.
    owners[c] = a;
    forces[c] = force;
}

void list_pushes(int *d_owners, Vec3 *d_forces, const Contact *d_contacts, int contact_count,
                 const float4 *d_spheres, const Vec3 *d_velocities, Material material)
{
    if (contact_count == 0)
        return;
    int block_count = (contact_count + BLOCK_SIZE - 1) / BLOCK_SIZE;
    push_apart<<<block_count, BLOCK_SIZE>>>(d_owners, d_forces, d_contacts, contact_count,
                                            d_spheres, d_velocities, material);
    CUDA_CHECK(cudaGetLastError());
}
