/* Shuttles that go to and fro along their routes. */
#include "cuda_check.h"
#include "measuring.h"

enum { BLOCK_SIZE = 256 };

/* Few threads come here, but all get the registers that it needs: so two stops at a time. */
static __device__ void reverse(int *route, size_t n)
{
#pragma unroll 1
    for (int k = 0; k < STOP_COUNT / 2; k++) {
        int stop = route[k * n];
        route[k * n] = route[(STOP_COUNT - 1 - k) * n];
        route[(STOP_COUNT - 1 - k) * n] = stop;
    }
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
