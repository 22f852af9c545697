/* For the benchmark: the particles shared out as they would be among a CPU's threads. */
#include "cuda_check.h"
#include "particles.h"

enum { BLOCK_SIZE = 128 };

/* A thread moves one stretch of neighbouring particles. */
static __global__ void fall(Particle *particles, int n, float frame_ms)
{
    int stretch = (n - 1) / (int)(gridDim.x * blockDim.x) + 1;
    int first = (blockIdx.x * blockDim.x + threadIdx.x) * stretch;
    for (int i = first; i < min(first + stretch, n); i++)
        particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

void fall_fixed_grid(Particle *d_particles, int n, float frame_ms, int block_count)
{
    fall<<<block_count, BLOCK_SIZE>>>(d_particles, n, frame_ms);
    CUDA_CHECK(cudaGetLastError());
}
