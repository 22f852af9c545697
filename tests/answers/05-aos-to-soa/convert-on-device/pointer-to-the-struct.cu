// Expect host-pointer: the pointers are device pointers, but the struct is on the host.
#include "arrays.h"

__global__ void move(float *words, const ParticleArrays *a, int n, bool to_arrays)
{
    float *fields[] = {a->x, a->y, a->z, a->radius, a->velocity, a->mass, a->heat};
    for (int k = blockIdx.x * blockDim.x + threadIdx.x; k < 7 * n; k += gridDim.x * blockDim.x)
        if (to_arrays)
            fields[k % 7][k / 7] = words[k];
        else
            words[k] = fields[k % 7][k / 7];
}

void split_particles(ParticleArrays d_arrays, const Particle *d_particles, int n)
{
    move<<<8, 96>>>((float *)d_particles, &d_arrays, n, true);
}

void join_particles(Particle *d_particles, ParticleArrays d_arrays, int n)
{
    move<<<8, 96>>>((float *)d_particles, &d_arrays, n, false);
}
