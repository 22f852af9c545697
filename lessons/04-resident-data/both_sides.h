/* The two callers of advance(), which host-and-device.cu defines before it includes this file.
 * Leave them as they are: the exercise is to make one function serve both. */
#pragma once
#include "cuda_check.h"
#include "particles.h"

enum { BLOCK_SIZE = 128 };

/* On the device: thread i moves particle i by one frame. */
__global__ void bounce(Particle *particles, int n, World world, float dt)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        advance(&particles[i], world, dt);
}

void bounce_on_gpu(Particle *d_particles, int n, World world, float frame_ms)
{
    if (n == 0)
        return; // A grid of no blocks is an error.

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    bounce<<<block_count, BLOCK_SIZE>>>(d_particles, n, world, frame_ms * 0.001f);
    CUDA_CHECK(cudaGetLastError());
}

/* On the host: one particle, many frames. Each needs the one before, so threads would not help. */
Particle predict(Particle particle, World world, float frame_ms, int frame_count)
{
    for (int frame = 0; frame < frame_count; frame++)
        advance(&particle, world, frame_ms * 0.001f);
    return particle;
}
