// Expect uninitialized: it adds each particle to memory that nothing has cleared.
#include <stdlib.h>

#include "particles.h"

__global__ void fall(Particle *after, const Particle *before, int n, float frame_ms)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        after[i].x += before[i].x;
        after[i].y += before[i].y - before[i].velocity * frame_ms * 0.001f;
        after[i].velocity += before[i].velocity;
    }
}

Particle *fall_on_gpu(const Particle *before, int n, float frame_ms)
{
    if (n == 0)
        return NULL;
    size_t size_bytes = n * sizeof(Particle);
    Particle *d_both;
    cudaMalloc(&d_both, 2 * size_bytes);
    cudaMemcpy(d_both, before, size_bytes, cudaMemcpyHostToDevice);
    fall<<<n / 128 + 1, 128>>>(d_both + n, d_both, n, frame_ms);

    Particle *after = (Particle *)malloc(size_bytes);
    cudaMemcpy(after, d_both + n, size_bytes, cudaMemcpyDeviceToHost);
    cudaFree(d_both);
    return after;
}
