// Expect passed: float2 in a grid-stride loop, and the plain way if either array is misaligned.
#include <stdint.h>

#include "cuda_check.h"
#include "fast.h"

__global__ void fall(float *y, const float *velocity, int pair_count, int n, float seconds)
{
    int thread = blockIdx.x * blockDim.x + threadIdx.x, thread_count = gridDim.x * blockDim.x;
    for (int i = thread; i < pair_count; i += thread_count) {
        float2 h = ((float2 *)y)[i], v = ((const float2 *)velocity)[i];
        ((float2 *)y)[i] = make_float2(h.x - v.x * seconds, h.y - v.y * seconds);
    }
    for (int i = 2 * pair_count + thread; i < n; i += thread_count)
        y[i] -= velocity[i] * seconds;
}

void fall_fast(float *d_y, const float *d_velocity, int n, float frame_ms)
{
    bool aligned = ((uintptr_t)d_y | (uintptr_t)d_velocity) % sizeof(float2) == 0;
    fall<<<12, 256>>>(d_y, d_velocity, aligned ? n / 2 : 0, n, frame_ms * 0.001f);
    CUDA_CHECK(cudaGetLastError());
}
