/* The kernel that the steps of replay-a-graph.cu launch. */
#pragma once
#include "cuda_check.h"

/* A cell needs its neighbours' last values, and some of those belong to other blocks. */
static __global__ void conduct(float *next, const float *now, float rate, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        next[i] = now[i] + rate * (now[max(i - 1, 0)] - 2 * now[i] + now[min(i + 1, n - 1)]);
}

static void queue_conduction(float *d_next, const float *d_now, float rate, int n,
                             cudaStream_t stream)
{
    conduct<<<(n + 255) / 256, 256, 0, stream>>>(d_next, d_now, rate, n);
    CUDA_CHECK(cudaGetLastError());
}
