/* The device array never gets an address. Read missing-ampersand.md first.
 *
 * Check with:  build/bin/warpup check 03-device-memory/missing-ampersand */
#include "cuda_check.h"
#include "particles.h"

enum { BLOCK_SIZE = 128 };

static __global__ void fall(Particle *particles, int n, float frame_ms)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

/* Makes a copy of the particles on the device. */
static void upload(Particle *d_particles, const Particle *particles, size_t size_bytes)
{
    // TODO: Get the new array's address from cudaMalloc into this function, and from here into
    //       upload_and_fall. You may change this function's parameters and what it returns.
    CUDA_CHECK(cudaMalloc((void **)d_particles, size_bytes));
    CUDA_CHECK(cudaMemcpy(d_particles, particles, size_bytes, cudaMemcpyHostToDevice));
}

void upload_and_fall(Particle *particles, int n, float frame_ms)
{
    if (n == 0)
        return; // A grid of no blocks is an error.

    size_t size_bytes = n * sizeof(Particle);
    Particle *d_particles = NULL;
    upload(d_particles, particles, size_bytes);

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    fall<<<block_count, BLOCK_SIZE>>>(d_particles, n, frame_ms);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaMemcpy(particles, d_particles, size_bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_particles));
}
