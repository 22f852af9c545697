/* The particles live on the device: a frame is one launch, and nothing else. */
#include <stdlib.h>

#include "cuda_check.h"
#include "particles.h"

enum { BLOCK_SIZE = 128 };

struct Swarm {
    Particle *d_particles; // The only copy, so it cannot be out of date.
    int n;
};

/* Thread i moves particle i. */
__global__ void fall(Particle *particles, int n, float frame_ms)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

Swarm *swarm_upload(const Particle *particles, int n)
{
    Swarm *swarm = (Swarm *)malloc(sizeof(Swarm));
    if (!swarm)
        abort();
    swarm->n = n;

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
    size_t size_bytes = swarm->n * sizeof(Particle);
    CUDA_CHECK(cudaMemcpy(particles, swarm->d_particles, size_bytes, cudaMemcpyDeviceToHost));
}

void swarm_free(Swarm *swarm)
{
    CUDA_CHECK(cudaFree(swarm->d_particles));
    free(swarm);
}
