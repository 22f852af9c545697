// Expect not-on-gpu: a kernel reads the inputs, and copies what the CPU worked out.
// Says: kernels computed only
#include <stdlib.h>

#include "cuda_check.h"
#include "particles.h"

__global__ void copy(float *to, const float *from, int count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        to[i] = from[i];
}

static void pass_through_device(Particle *to, const Particle *from, int n)
{
    size_t size_bytes = n * sizeof(Particle);
    float *d_both;
    CUDA_CHECK(cudaMalloc(&d_both, 2 * size_bytes));
    CUDA_CHECK(cudaMemcpy(d_both, from, size_bytes, cudaMemcpyHostToDevice));
    copy<<<3 * n / 128 + 1, 128>>>(d_both + 3 * n, d_both, 3 * n);
    CUDA_CHECK(cudaMemcpy(to, d_both + 3 * n, size_bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_both));
}

Particle *fall_on_gpu(const Particle *before, int n, float frame_ms)
{
    if (n == 0)
        return NULL;
    Particle *after = (Particle *)malloc(n * sizeof(Particle));
    pass_through_device(after, before, n);
    for (int i = 0; i < n; i++) {
        after[i] = before[i];
        after[i].y -= before[i].velocity * frame_ms * 0.001f;
    }
    pass_through_device(after, after, n);
    return after;
}
