// Expect host-access: another marker, but the host still assigns to it.
#include "cuda_check.h"
#include "particles.h"

enum { BLOCK_SIZE = 128 };

static __constant__ World current_world = {9.81f, 0.0f, 200.0f};

__global__ void step(Particle *particles, int n, float dt)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    World world = current_world;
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
        return;

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    step<<<block_count, BLOCK_SIZE>>>(d_particles, n, frame_ms * 0.001f);
    CUDA_CHECK(cudaGetLastError());
}
