/* The kernel is right, but its results never reach the host. Read unallocated-host.md first.
 *
 * Check with:  build/bin/warpup check 03-device-memory/unallocated-host */
#include <stdlib.h>

#include "cuda_check.h"
#include "particles.h"

enum { BLOCK_SIZE = 128 };

/* Thread i moves particle i. The last block has spare threads, which do nothing. */
__global__ void fall(Particle *particles, int n, float frame_ms)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

Particle *fall_on_gpu(const Particle *before, int n, float frame_ms)
{
    if (n == 0)
        return NULL; // A grid of no blocks is an error.

    size_t size_bytes = n * sizeof(Particle);
    Particle *d_particles;
    CUDA_CHECK(cudaMalloc(&d_particles, size_bytes));
    CUDA_CHECK(cudaMemcpy(d_particles, before, size_bytes, cudaMemcpyHostToDevice));

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    fall<<<block_count, BLOCK_SIZE>>>(d_particles, n, frame_ms);
    CUDA_CHECK(cudaGetLastError());

    // TODO: Hand the moved particles to the caller, as particles.h promises.
    //       Where does this copy put them?
    Particle *after = NULL;
    CUDA_CHECK(cudaMemcpy(after, d_particles, size_bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_particles));
    return after;
}
