/* A new address has to be handed out of cudaMalloc, and then out of upload. */
#include "cuda_check.h"
#include "particles.h"

enum { BLOCK_SIZE = 128 };

static __global__ void fall(Particle *particles, int n, float frame_ms)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

/* Returns a copy of the particles on the device. The caller releases it with cudaFree. */
static Particle *upload(const Particle *particles, size_t size_bytes)
{
    // With no cast, the compiler refuses this call if the & is missing.
    Particle *d_particles;
    CUDA_CHECK(cudaMalloc(&d_particles, size_bytes));
    CUDA_CHECK(cudaMemcpy(d_particles, particles, size_bytes, cudaMemcpyHostToDevice));
    return d_particles;
}

void upload_and_fall(Particle *particles, int n, float frame_ms)
{
    if (n == 0)
        return; // A grid of no blocks is an error.

    size_t size_bytes = n * sizeof(Particle);
    Particle *d_particles = upload(particles, size_bytes);

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    fall<<<block_count, BLOCK_SIZE>>>(d_particles, n, frame_ms);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaMemcpy(particles, d_particles, size_bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_particles));
}
