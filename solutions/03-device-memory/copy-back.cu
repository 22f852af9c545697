/* There and back again: one copy for each way. */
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
    // The destination comes first, though the direction names the source first.
    CUDA_CHECK(cudaMemcpy(d_particles, particles, size_bytes, cudaMemcpyHostToDevice));

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    fall<<<block_count, BLOCK_SIZE>>>(d_particles, n, frame_ms);
    CUDA_CHECK(cudaGetLastError());

    // The kernel moved a copy. This waits for it to finish, and fetches the result.
    CUDA_CHECK(cudaMemcpy(particles, d_particles, size_bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_particles));
}
