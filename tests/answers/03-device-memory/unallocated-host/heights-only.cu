// Expect passed: only heights and velocities travel, and the host puts them together.
#include <stdlib.h>

#include "cuda_check.h"
#include "particles.h"

__global__ void fall(float *y, const float *velocity, int n, float seconds)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] -= velocity[i] * seconds;
}

Particle *fall_on_gpu(const Particle *before, int n, float frame_ms)
{
    if (n == 0)
        return NULL;
    float *fields = (float *)malloc(2 * n * sizeof(float)), *d_fields;
    for (int i = 0; i < n; i++) {
        fields[i] = before[i].y;
        fields[n + i] = before[i].velocity;
    }
    CUDA_CHECK(cudaMalloc(&d_fields, 2 * n * sizeof(float)));
    CUDA_CHECK(cudaMemcpy(d_fields, fields, 2 * n * sizeof(float), cudaMemcpyHostToDevice));
    fall<<<n / 1024 + 1, 1024>>>(d_fields, d_fields + n, n, frame_ms / 1000);
    CUDA_CHECK(cudaMemcpy(fields, d_fields, n * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_fields));

    Particle *after = (Particle *)calloc(n, sizeof(Particle));
    for (int i = 0; i < n; i++)
        after[i] = Particle{before[i].x, fields[i], before[i].velocity};
    free(fields);
    return after;
}
