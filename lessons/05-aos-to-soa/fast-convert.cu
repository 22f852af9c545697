/* From structs to arrays and back, with a thread for each particle. */
#include "cuda_check.h"
#include "fast.h"

enum { BLOCK_SIZE = 128 };

/* Thread i deals out particle i. */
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

/* Thread i collects particle i. */
static __global__ void join(Particle *particles, ParticleArrays arrays, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    Particle p;
    p.x = arrays.x[i];
    p.y = arrays.y[i];
    p.z = arrays.z[i];
    p.radius = arrays.radius[i];
    p.velocity = arrays.velocity[i];
    p.mass = arrays.mass[i];
    p.heat = arrays.heat[i];
    // TODO: These are seven stores, and each fills a seventh of the sectors that it touches.
    //       Let a warp store 32 neighbouring floats at a time.
    particles[i] = p;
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
