/* Lesson 03's round trip, once a frame. Read upload-once.md first.
 *
 * TODO: Keep the particles on the device from swarm_upload until swarm_free.
 *       swarm_fall must copy nothing and allocate nothing. The kernel is right as it is. */
#include <stdlib.h>
#include <string.h>

#include "cuda_check.h"
#include "particles.h"

enum { BLOCK_SIZE = 128 };

struct Swarm {
    Particle *particles; // On the host.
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
    swarm->particles = (Particle *)malloc(size_bytes);
    if (n > 0 && !swarm->particles)
        abort();
    memcpy(swarm->particles, particles, size_bytes);
    return swarm;
}

void swarm_fall(Swarm *swarm, float frame_ms)
{
    if (swarm->n == 0)
        return; // A grid of no blocks is an error.

    size_t size_bytes = swarm->n * sizeof(Particle);
    Particle *d_particles;
    CUDA_CHECK(cudaMalloc(&d_particles, size_bytes));
    CUDA_CHECK(cudaMemcpy(d_particles, swarm->particles, size_bytes, cudaMemcpyHostToDevice));

    int block_count = (swarm->n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    fall<<<block_count, BLOCK_SIZE>>>(d_particles, swarm->n, frame_ms);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaMemcpy(swarm->particles, d_particles, size_bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_particles));
}

void swarm_download(const Swarm *swarm, Particle *particles)
{
    size_t size_bytes = swarm->n * sizeof(Particle);
    memcpy(particles, swarm->particles, size_bytes);
}

void swarm_free(Swarm *swarm)
{
    free(swarm->particles);
    free(swarm);
}
