/* Every number that this file computes is right, but a frame moves seven times the memory that it
 * needs. Change the layout on the device. Read struct-of-arrays.md first.
 *
 * Check with:  build/bin/warpup check 05-aos-to-soa/struct-of-arrays */
#include <stdlib.h>

#include "cuda_check.h"
#include "particles.h"

enum { BLOCK_SIZE = 128 };

// TODO: Store the particles so that a warp's 32 heights lie side by side, and its 32 velocities
//       too. The kernel and the four functions below must follow.
struct Swarm {
    Particle *d_particles;
    int n;
};

/* The CPU original:  particles[i].y -= particles[i].velocity * frame_ms * 0.001f; */
__global__ void fall(Particle *particles, int n, float frame_ms)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

Swarm *swarm_upload(const Particle *particles, int n)
{
    Swarm *swarm = (Swarm *)calloc(1, sizeof(Swarm));
    if (!swarm)
        abort();
    swarm->n = n;
    if (n == 0)
        return swarm;

    size_t size_bytes = n * sizeof(Particle);
    CUDA_CHECK(cudaMalloc(&swarm->d_particles, size_bytes));
    CUDA_CHECK(cudaMemcpy(swarm->d_particles, particles, size_bytes, cudaMemcpyHostToDevice));
    return swarm;
}

void swarm_fall(Swarm *swarm, float frame_ms)
{
    if (swarm->n == 0)
        return; // A grid of no blocks is an error.

    int block_count = (swarm->n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    fall<<<block_count, BLOCK_SIZE>>>(swarm->d_particles, swarm->n, frame_ms);
    CUDA_CHECK(cudaGetLastError());
}

void swarm_download(const Swarm *swarm, Particle *particles)
{
    if (swarm->n == 0)
        return;

    size_t size_bytes = swarm->n * sizeof(Particle);
    CUDA_CHECK(cudaMemcpy(particles, swarm->d_particles, size_bytes, cudaMemcpyDeviceToHost));
}

void swarm_free(Swarm *swarm)
{
    CUDA_CHECK(cudaFree(swarm->d_particles));
    free(swarm);
}
