// Expect passed: the split stays plain, and in the join a thread fetches each float that it stores.
#include "cuda_check.h"
#include "fast.h"

enum { BLOCK_SIZE = 128 };

static __global__ void split(ParticleArrays arrays, const Particle *particles, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    Particle p = particles[i];
    arrays.x[i] = p.x;
    arrays.y[i] = p.y;
    arrays.z[i] = p.z;
    arrays.radius[i] = p.radius;
    arrays.velocity[i] = p.velocity;
    arrays.mass[i] = p.mass;
    arrays.heat[i] = p.heat;
}

static __global__ void join(Particle *particles, ParticleArrays a, int n)
{
    const float *fields[] = {a.x, a.y, a.z, a.radius, a.velocity, a.mass, a.heat};
    for (int round = 0; round < 7; round++) {
        size_t k = ((size_t)blockIdx.x * 7 + round) * BLOCK_SIZE + threadIdx.x;
        if (k / 7 < (size_t)n)
            ((float *)particles)[k] = fields[k % 7][k / 7];
    }
}

void split_fast(ParticleArrays d_arrays, const Particle *d_particles, int n)
{
    if (n == 0)
        return; // A grid of no blocks is an error.

    split<<<(n + BLOCK_SIZE - 1) / BLOCK_SIZE, BLOCK_SIZE>>>(d_arrays, d_particles, n);
    CUDA_CHECK(cudaGetLastError());
}

void join_fast(Particle *d_particles, ParticleArrays d_arrays, int n)
{
    if (n == 0)
        return;

    join<<<(n + BLOCK_SIZE - 1) / BLOCK_SIZE, BLOCK_SIZE>>>(d_particles, d_arrays, n);
    CUDA_CHECK(cudaGetLastError());
}
