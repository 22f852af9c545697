// Expect host-access: right results, but only because the stand-in serves as a host variable.
// Says: current_world
#include "cuda_check.h"
#include "particles.h"

enum { BLOCK_SIZE = 128 };

static __device__ World current_world = {9.81f, 0.0f, 200.0f};

/* Thread i moves particle i by dt seconds. */
__global__ void step(Particle *particles, int n, World world, float dt)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    Particle *p = &particles[i];
    p->velocity += (world.gravity - world.stiffness * fmaxf(-p->y, 0.0f)) * dt;
    p->x += world.wind * dt;
    p->y -= p->velocity * dt;
}

void world_set(World chosen)
{
    current_world = chosen;
}

void world_step(Particle *d_particles, int n, float frame_ms)
{
    if (n == 0)
        return; // A grid of no blocks is an error.

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    step<<<block_count, BLOCK_SIZE>>>(d_particles, n, current_world, frame_ms * 0.001f); // FAULT
    CUDA_CHECK(cudaGetLastError());
}
