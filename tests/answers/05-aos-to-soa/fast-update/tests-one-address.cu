// Expect misaligned: y is tested, and velocity is taken to be like it.
#include <stdint.h>

#include "cuda_check.h"
#include "fast.h"

__global__ void fall(float *y, const float *velocity, int quad_count, int n, float seconds)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < quad_count) {
        float4 v = ((const float4 *)velocity)[i]; // FAULT
        float4 h = ((float4 *)y)[i];
        ((float4 *)y)[i] = make_float4(h.x - v.x * seconds, h.y - v.y * seconds,
                                       h.z - v.z * seconds, h.w - v.w * seconds);
    }
    int rest = 4 * quad_count + i;
    if (rest < n)
        y[rest] -= velocity[rest] * seconds;
}

void fall_fast(float *d_y, const float *d_velocity, int n, float frame_ms)
{
    bool aligned = (uintptr_t)d_y % sizeof(float4) == 0;
    fall<<<n / 256 + 1, 256>>>(d_y, d_velocity, aligned ? n / 4 : 0, n, frame_ms * 0.001f);
    CUDA_CHECK(cudaGetLastError());
}
