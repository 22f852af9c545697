// Expect missing-sync: it fetches the results while the kernel still runs on another stream.
#include <stdlib.h>

#include "particles.h"

enum { CAPACITY = 8192 };

__device__ Particle resident[CAPACITY];

__global__ void fall(int n, float frame_ms)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        resident[i].y -= resident[i].velocity * frame_ms * 0.001f;
}

Particle *fall_on_gpu(const Particle *before, int n, float frame_ms)
{
    if (n == 0)
        return NULL;
    size_t size_bytes = n * sizeof(Particle);
    cudaStream_t other;
    cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);
    cudaMemcpyToSymbolAsync(resident, before, size_bytes, 0, cudaMemcpyHostToDevice, other);
    fall<<<n / 128 + 1, 128, 0, other>>>(n, frame_ms);

    Particle *after = (Particle *)malloc(size_bytes);
    cudaMemcpyFromSymbol(after, resident, size_bytes);
    return after;
}
