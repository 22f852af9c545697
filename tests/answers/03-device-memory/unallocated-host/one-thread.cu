// Expect not-on-gpu: a single thread loops over every particle.
// Says: one thread made
#include <stdlib.h>

#include "cuda_check.h"
#include "particles.h"

__global__ void fall(Particle *particles, int n, float frame_ms)
{
    for (int i = 0; i < n; i++)
        particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

Particle *fall_on_gpu(const Particle *before, int n, float frame_ms)
{
    if (n == 0)
        return NULL;

    size_t size_bytes = n * sizeof(Particle);
    Particle *d_particles;
    CUDA_CHECK(cudaMalloc(&d_particles, size_bytes));
    CUDA_CHECK(cudaMemcpy(d_particles, before, size_bytes, cudaMemcpyHostToDevice));

    fall<<<1, 1>>>(d_particles, n, frame_ms);
    CUDA_CHECK(cudaGetLastError());

    Particle *after = (Particle *)malloc(size_bytes);
    if (!after)
        abort();
    CUDA_CHECK(cudaMemcpy(after, d_particles, size_bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_particles));
    return after;
}
