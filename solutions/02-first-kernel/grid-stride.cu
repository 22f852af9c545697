/* A kernel that is right for a grid of any size. */
#include "cuda_check.h"
#include "particles.h"

enum { BLOCK_SIZE = 128 };

/* A thread moves the particle with its own number, and every thread_count-th after that. */
static __global__ void fall(Particle *particles, int n, float frame_ms)
{
    int first = blockIdx.x * blockDim.x + threadIdx.x;
    int thread_count = gridDim.x * blockDim.x;
    // The loop's test is also the bounds guard: a spare thread makes no rounds.
    for (int i = first; i < n; i += thread_count)
        particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

/* The caller chooses the size of the grid. */
void fall_fixed_grid(Particle *d_particles, int n, float frame_ms, int block_count)
{
    fall<<<block_count, BLOCK_SIZE>>>(d_particles, n, frame_ms);
    CUDA_CHECK(cudaGetLastError());
}
