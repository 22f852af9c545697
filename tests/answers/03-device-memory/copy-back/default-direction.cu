// Expect passed: the runtime can work out the direction.
#include "cuda_check.h"
#include "particles.h"

enum { BLOCK_SIZE = 128 };

static __global__ void fall(Particle *particles, int n, float frame_ms)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

void fall_round_trip(Particle *particles, int n, float frame_ms)
{
    if (n == 0)
        return;

    size_t size_bytes = n * sizeof(Particle);
    Particle *d_particles;
    CUDA_CHECK(cudaMalloc(&d_particles, size_bytes));
    CUDA_CHECK(cudaMemcpy(d_particles, particles, size_bytes, cudaMemcpyDefault));

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    fall<<<block_count, BLOCK_SIZE>>>(d_particles, n, frame_ms);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaMemcpy(particles, d_particles, size_bytes, cudaMemcpyDefault));
    CUDA_CHECK(cudaFree(d_particles));
}
