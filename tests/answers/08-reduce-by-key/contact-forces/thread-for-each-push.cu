// Expect passed: each push is worked out by itself, in a grid-stride loop.
#include "cuda_check.h"
#include "forces.h"

static __device__ Vec3 contact_force(float4 a, float4 b, Vec3 relative_velocity, Material material)
{
    Vec3 apart = {a.x - b.x, a.y - b.y, a.z - b.z};
    float distance = sqrtf(vec3_dot(apart, apart));
    Vec3 normal = {0, 1, 0};
    if (distance > 0)
        normal = {apart.x / distance, apart.y / distance, apart.z / distance};

    float spring = material.kn * (a.w + b.w - distance);
    float effective_mass = material.mass / 2;
    float damper = -material.gn * effective_mass * vec3_dot(relative_velocity, normal);
    return vec3_scale(normal, spring + damper);
}

__global__ void push_apart(int *owners, Vec3 *forces, const Contact *contacts, int contact_count,
                           const float4 *spheres, const Vec3 *velocities, Material material)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < 2 * contact_count;
         i += gridDim.x * blockDim.x) {
        Contact c = contacts[i / 2];
        Vec3 force = contact_force(spheres[c.a], spheres[c.b],
                                   vec3_subtract(velocities[c.a], velocities[c.b]), material);
        owners[i] = i % 2 ? c.b : c.a;
        forces[i] = vec3_scale(force, i % 2 ? -1 : 1);
    }
}

void list_pushes(int *d_owners, Vec3 *d_forces, const Contact *d_contacts, int contact_count,
                 const float4 *d_spheres, const Vec3 *d_velocities, Material material)
{
    push_apart<<<5, 96>>>(d_owners, d_forces, d_contacts, contact_count, d_spheres, d_velocities,
                          material);
    CUDA_CHECK(cudaGetLastError());
}
