/* Three sizes, each wrong in its own way. Read bytes-not-counts.md first.
 *
 * Check with:  build/bin/warpup check 03-device-memory/bytes-not-counts */
#include "cuda_check.h"
#include "particles.h"

enum { BLOCK_SIZE = 128 };

static __global__ void fall(Particle *particles, int n, float frame_ms)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

void fall_in_place(Particle *particles, int n, float frame_ms)
{
    if (n == 0)
        return; // A grid of no blocks is an error.

    // TODO: Allocate, send and fetch all n particles, whole. Only the three sizes need to change.
    Particle *d_particles;
    CUDA_CHECK(cudaMalloc(&d_particles, n));
    CUDA_CHECK(cudaMemcpy(d_particles, particles, n * sizeof(float), cudaMemcpyHostToDevice));

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    fall<<<block_count, BLOCK_SIZE>>>(d_particles, n, frame_ms);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaMemcpy(particles, d_particles, n * sizeof(particles), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_particles));
}
