/* Spring-damper forces from a list of contacts: a thread for each contact, and two pushes from
 * each. */
#include "cuda_check.h"
#include "forces.h"

enum { BLOCK_SIZE = 128 };

/* The force on sphere a. relative_velocity is a's velocity less b's. */
static __device__ Vec3 contact_force(float4 a, float4 b, Vec3 relative_velocity, Material material)
{
    Vec3 apart = {a.x - b.x, a.y - b.y, a.z - b.z};
    float distance = sqrtf(vec3_dot(apart, apart));
    // Spheres in the same place have no direction between them, so they part along y.
    Vec3 normal = {0, 1, 0};
    if (distance > 0)
        normal = vec3_scale(apart, 1 / distance);

    float spring = material.kn * (a.w + b.w - distance);
    float effective_mass = material.mass / 2;
    float damper = -material.gn * effective_mass * vec3_dot(relative_velocity, normal);
    return vec3_scale(normal, spring + damper);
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

    owners[2 * c] = a;
    forces[2 * c] = force;
    owners[2 * c + 1] = b;
    forces[2 * c + 1] = vec3_scale(force, -1);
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
