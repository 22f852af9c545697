/* The data goes the wrong way, and then it goes nowhere. Read copy-back.md first.
 *
 * Check with:  build/bin/warpup check 03-device-memory/copy-back */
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
        return; // A grid of no blocks is an error.

    size_t size_bytes = n * sizeof(Particle);
    Particle *d_particles;
    CUDA_CHECK(cudaMalloc(&d_particles, size_bytes));
    // TODO: See that the kernel gets the caller's particles, and that the caller gets the kernel's
    //       results. Which way does this line copy?
    CUDA_CHECK(cudaMemcpy(particles, d_particles, size_bytes, cudaMemcpyHostToDevice));

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    fall<<<block_count, BLOCK_SIZE>>>(d_particles, n, frame_ms);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaDeviceSynchronize());
    CUDA_CHECK(cudaFree(d_particles));
}
