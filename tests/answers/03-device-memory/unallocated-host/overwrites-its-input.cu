// Expect wrong-result: the copy lands in the array of the caller.
// Says: the input 'particles' was changed
#include <stdlib.h>

#include "cuda_check.h"
#include "particles.h"

enum { BLOCK_SIZE = 128 };

__global__ void fall(Particle *particles, int n, float frame_ms)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

Particle *fall_on_gpu(const Particle *before, int n, float frame_ms)
{
    if (n == 0)
        return NULL;

    size_t size_bytes = n * sizeof(Particle);
    Particle *d_particles;
    CUDA_CHECK(cudaMalloc(&d_particles, size_bytes));
    CUDA_CHECK(cudaMemcpy(d_particles, before, size_bytes, cudaMemcpyHostToDevice));

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    fall<<<block_count, BLOCK_SIZE>>>(d_particles, n, frame_ms);
    CUDA_CHECK(cudaGetLastError());

    Particle *after = (Particle *)before;
    if (!after)
        abort();
    CUDA_CHECK(cudaMemcpy(after, d_particles, size_bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_particles));
    return after;
}
