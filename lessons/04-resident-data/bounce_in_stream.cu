/* The kernel of the last exercise, launched in a stream of the caller's choice. */
#include "cuda_check.h"
#include "scene.h"

enum { BLOCK_SIZE = 128 };

__global__ void move_particles(Particle *particles, int n, World world, float dt)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    Particle *p = &particles[i];
    p->velocity += (world.gravity - world.stiffness * fmaxf(-p->y, 0.0f)) * dt;
    p->x += world.wind * dt;
    p->y -= p->velocity * dt;
}

void bounce_in_stream(Particle *d_particles, int n, World world, float frame_ms,
                      cudaStream_t stream)
{
    if (n == 0)
        return; // A grid of no blocks is an error.

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    float dt = frame_ms * 0.001f;
    move_particles<<<block_count, BLOCK_SIZE, 0, stream>>>(d_particles, n, world, dt);
    CUDA_CHECK(cudaGetLastError());
}
