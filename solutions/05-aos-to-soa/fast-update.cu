/* The update on a struct of arrays, with a thread for each four particles. */
#include <stdint.h>

#include "cuda_check.h"
#include "fast.h"

enum { BLOCK_SIZE = 256 };

static __device__ float fallen(float y, float velocity, float frame_ms)
{
    return y - velocity * frame_ms * 0.001f;
}

/* Four floats from any address. The test comes out the same in every thread. */
static __device__ float4 load_four(const float *first)
{
    if ((uintptr_t)first % sizeof(float4) == 0)
        return *(const float4 *)first;
    return make_float4(first[0], first[1], first[2], first[3]);
}

/* y is a head of up to three floats, then whole float4s, then a tail of up to three. Thread i owns
 * float4 i, float i of the head and float i of the tail, where there are such. */
static __global__ void fall(float *y, const float *velocity, int n, int head_count, float frame_ms)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int quad_count = (n - head_count) / 4;
    if (i < quad_count) {
        // Both loads go out before either is needed: 32 bytes in flight for each thread.
        int first = head_count + 4 * i;
        float4 v = load_four(&velocity[first]);
        float4 *quad = (float4 *)&y[first];
        float4 h = *quad;
        *quad = make_float4(fallen(h.x, v.x, frame_ms), fallen(h.y, v.y, frame_ms),
                            fallen(h.z, v.z, frame_ms), fallen(h.w, v.w, frame_ms));
    }

    if (i < head_count)
        y[i] = fallen(y[i], velocity[i], frame_ms);
    int tail = head_count + 4 * quad_count;
    if (i < n - tail)
        y[tail + i] = fallen(y[tail + i], velocity[tail + i], frame_ms);
}

void fall_fast(float *d_y, const float *d_velocity, int n, float frame_ms)
{
    if (n == 0)
        return; // A grid of no blocks is an error.

    // The head ends where y, which is both loaded and stored, reaches a multiple of 16.
    int floats_past = (uintptr_t)d_y % sizeof(float4) / sizeof(float);
    int head_count = min((4 - floats_past) % 4, n);
    int block_count = (n - 1) / (4 * BLOCK_SIZE) + 1;
    fall<<<block_count, BLOCK_SIZE>>>(d_y, d_velocity, n, head_count, frame_ms);
    CUDA_CHECK(cudaGetLastError());
}
