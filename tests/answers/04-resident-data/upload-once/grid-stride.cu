// Expect passed: a fixed grid, which needs no special case for an empty swarm.
#include <stdlib.h>

#include "cuda_check.h"
#include "particles.h"

enum { BLOCK_SIZE = 64 };

struct Swarm {
    Particle *d_particles;
    int n;
};

__global__ void fall(Particle *particles, int n, float frame_ms)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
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
    fall<<<6, BLOCK_SIZE>>>(swarm->d_particles, swarm->n, frame_ms);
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
