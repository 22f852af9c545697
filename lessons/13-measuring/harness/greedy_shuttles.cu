/* The starter of the exercise on occupancy, with only its blocks made larger. */
#include "cuda_check.h"
#include "measuring.h"

enum { BLOCK_SIZE = 256 };

static __device__ void reverse(int *route, size_t n)
{
    int old[STOP_COUNT];
#pragma unroll
    for (int k = 0; k < STOP_COUNT; k++)
        old[k] = route[k * n];
#pragma unroll
    for (int k = 0; k < STOP_COUNT; k++)
        route[k * n] = old[STOP_COUNT - 1 - k];
}

__global__ void advance(float *progress, int *routes, const float *speeds, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    float reached = progress[i] + speeds[i];
    if (reached >= 1) {
        reached -= 1;
        reverse(routes + i, n);
    }
    progress[i] = reached;
}

void move_shuttles(float *d_progress, int *d_routes, const float *d_speeds, int n)
{
    if (n == 0)
        return;
    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    advance<<<block_count, BLOCK_SIZE>>>(d_progress, d_routes, d_speeds, n);
    CUDA_CHECK(cudaGetLastError());
}
