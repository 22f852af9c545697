/* From structs to arrays and back, by way of shared memory, so that both sides are coalesced. */
#include "cuda_check.h"
#include "fast.h"

enum { BLOCK_SIZE = 256, FLOATS_PER_PARTICLE = sizeof(Particle) / sizeof(float) };

/* The whole block copies up to BLOCK_SIZE particles as one run of floats, with no regard to which
 * float is whose. A fixed number of rounds lets the compiler send all the loads out together. */
static __device__ void copy_together(Particle *to, const Particle *from, int count)
{
#pragma unroll
    for (int round = 0; round < FLOATS_PER_PARTICLE; round++) {
        int k = round * BLOCK_SIZE + threadIdx.x;
        if (k < count * FLOATS_PER_PARTICLE)
            ((float *)to)[k] = ((const float *)from)[k];
    }
}

/* A block fetches its particles together. Then thread i deals out particle i. */
static __global__ void split(ParticleArrays arrays, const Particle *particles, int n)
{
    __shared__ Particle tile[BLOCK_SIZE];
    int first = blockIdx.x * BLOCK_SIZE;
    copy_together(tile, &particles[first], min(BLOCK_SIZE, n - first));
    __syncthreads(); // Other threads fetched the floats of this thread's particle.

    int i = first + threadIdx.x;
    if (i >= n)
        return;

    Particle p = tile[threadIdx.x];
    arrays.x[i] = p.x;
    arrays.y[i] = p.y;
    arrays.z[i] = p.z;
    arrays.radius[i] = p.radius;
    arrays.velocity[i] = p.velocity;
    arrays.mass[i] = p.mass;
    arrays.heat[i] = p.heat;
}

/* Thread i collects particle i. Then the block stores its particles together. */
static __global__ void join(Particle *particles, ParticleArrays arrays, int n)
{
    __shared__ Particle tile[BLOCK_SIZE];
    int first = blockIdx.x * BLOCK_SIZE;

    // A thread with no particle stays, since it may have floats to store.
    int i = first + threadIdx.x;
    if (i < n) {
        Particle p;
        p.x = arrays.x[i];
        p.y = arrays.y[i];
        p.z = arrays.z[i];
        p.radius = arrays.radius[i];
        p.velocity = arrays.velocity[i];
        p.mass = arrays.mass[i];
        p.heat = arrays.heat[i];
        tile[threadIdx.x] = p;
    }
    __syncthreads(); // Other threads collected the floats that this thread stores.
    copy_together(&particles[first], tile, min(BLOCK_SIZE, n - first));
}

void split_fast(ParticleArrays d_arrays, const Particle *d_particles, int n)
{
    if (n == 0)
        return; // A grid of no blocks is an error.

    split<<<(n - 1) / BLOCK_SIZE + 1, BLOCK_SIZE>>>(d_arrays, d_particles, n);
    CUDA_CHECK(cudaGetLastError());
}

void join_fast(Particle *d_particles, ParticleArrays d_arrays, int n)
{
    if (n == 0)
        return;

    join<<<(n - 1) / BLOCK_SIZE + 1, BLOCK_SIZE>>>(d_particles, d_arrays, n);
    CUDA_CHECK(cudaGetLastError());
}
