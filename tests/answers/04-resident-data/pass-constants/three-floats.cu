// Expect passed: each constant is a parameter of its own.
#include "cuda_check.h"
#include "particles.h"

enum { BLOCK_SIZE = 256 };

static World current_world = {9.81f, 0.0f, 200.0f};

__global__ void step(Particle *particles, int n, float gravity, float wind, float stiffness,
                     float dt)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    Particle *p = &particles[i];
    p->velocity += (gravity - stiffness * fmaxf(-p->y, 0.0f)) * dt;
    p->x += wind * dt;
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
    step<<<block_count, BLOCK_SIZE>>>(d_particles, n, current_world.gravity, current_world.wind,
                                      current_world.stiffness, frame_ms * 0.001f);
    CUDA_CHECK(cudaGetLastError());
}
