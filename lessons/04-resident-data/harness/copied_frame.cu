#include "harness/copied_frame.h"

#include "cuda_check.h"

enum { BLOCK_SIZE = 128 };

static __global__ void fall(Particle *particles, int n, float frame_ms)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

void fall_by_copies(Particle *particles, Particle *d_room, int n, float frame_ms)
{
    size_t size_bytes = n * sizeof(Particle);
    CUDA_CHECK(cudaMemcpy(d_room, particles, size_bytes, cudaMemcpyHostToDevice));
    fall<<<(n + BLOCK_SIZE - 1) / BLOCK_SIZE, BLOCK_SIZE>>>(d_room, n, frame_ms);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(particles, d_room, size_bytes, cudaMemcpyDeviceToHost));
}
