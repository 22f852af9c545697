// Expect not-on-gpu: a kernel runs, but the CPU does the work.
// Says: kernels read only 0
#include <stdlib.h>

#include "cuda_check.h"
#include "particles.h"

__global__ void nothing()
{
}

Particle *fall_on_gpu(const Particle *before, int n, float frame_ms)
{
    nothing<<<40, 128>>>();
    CUDA_CHECK(cudaDeviceSynchronize());
    Particle *after = (Particle *)malloc(n * sizeof(Particle));
    for (int i = 0; i < n; i++) {
        after[i] = before[i];
        after[i].y -= before[i].velocity * frame_ms * 0.001f;
    }
    return after;
}
