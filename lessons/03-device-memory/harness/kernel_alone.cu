#include "harness/kernel_alone.h"

#include "cuda_check.h"

enum { BLOCK_SIZE = 128 };

static __global__ void fall(Particle *particles, int n, float frame_ms)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

void fall_on_device(Particle *d_particles, int n, float frame_ms)
{
    fall<<<(n + BLOCK_SIZE - 1) / BLOCK_SIZE, BLOCK_SIZE>>>(d_particles, n, frame_ms);
    CUDA_CHECK(cudaGetLastError());
}
