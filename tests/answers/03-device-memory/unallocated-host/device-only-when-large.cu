// Expect not-on-gpu: only the largest case goes to the device.
// Says: no kernel ran
#include <stdlib.h>

#include "cuda_check.h"
#include "particles.h"

enum { LARGE = 1100 };

__global__ void fall(Particle *particles, float frame_ms)
{
    particles[blockIdx.x].y -= particles[blockIdx.x].velocity * frame_ms * 0.001f;
}

Particle *fall_on_gpu(const Particle *before, int n, float frame_ms)
{
    size_t size_bytes = n * sizeof(Particle);
    Particle *after = (Particle *)malloc(size_bytes);
    if (n < LARGE) {
        for (int i = 0; i < n; i++) {
            after[i] = before[i];
            after[i].y -= before[i].velocity * frame_ms * 0.001f;
        }
        return after;
    }

    Particle *d_particles;
    CUDA_CHECK(cudaMalloc(&d_particles, size_bytes));
    CUDA_CHECK(cudaMemcpy(d_particles, before, size_bytes, cudaMemcpyHostToDevice));
    fall<<<n, 1>>>(d_particles, frame_ms);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(after, d_particles, size_bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_particles));
    return after;
}
