// Expect race: the tile is copied out while other threads still fill it.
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
    __shared__ Particle tile[BLOCK_SIZE];
    int first = blockIdx.x * BLOCK_SIZE, i = first + threadIdx.x;
    if (i < n)
        tile[threadIdx.x] = {a.x[i],        a.y[i],    a.z[i],   a.radius[i],
                             a.velocity[i], a.mass[i], a.heat[i]};
    for (int k = threadIdx.x; k < 7 * min(BLOCK_SIZE, n - first); k += BLOCK_SIZE)
        ((float *)(particles + first))[k] = ((float *)tile)[k];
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
