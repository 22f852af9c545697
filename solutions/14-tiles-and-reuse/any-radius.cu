/* Smooths a signal over a window of any radius, from a tile in shared memory. */
#include "cuda_check.h"
#include "smoothing.h"

enum { BLOCK_SIZE = 256 };

static __global__ void smooth_tile(float *smoothed, const float *signal, const float *weights,
                                   int radius, int n)
{
    int sample_count = BLOCK_SIZE + 2 * radius, weight_count = 2 * radius + 1;

    // A kernel gets one such array, so the two lie end to end in it.
    extern __shared__ float room[];
    float *samples = room, *window = room + sample_count;

    int t = threadIdx.x, first = blockIdx.x * BLOCK_SIZE;
    for (int s = t; s < sample_count; s += BLOCK_SIZE)
        samples[s] = signal[min(max(first - radius + s, 0), n - 1)];
    for (int w = t; w < weight_count; w += BLOCK_SIZE)
        window[w] = weights[w];
    __syncthreads(); // Both arrays are full before anybody reads them.

    if (first + t >= n)
        return;
    float sum = 0;
    for (int w = 0; w < weight_count; w++)
        sum += window[w] * samples[t + w];
    smoothed[first + t] = sum;
}

void smooth(float *d_smoothed, const float *d_signal, const float *d_weights, int radius, int n)
{
    if (n == 0)
        return; // A launch of no blocks is an error.

    int sample_count = BLOCK_SIZE + 2 * radius, weight_count = 2 * radius + 1;
    int shared_bytes = (sample_count + weight_count) * sizeof(float);
    CUDA_CHECK(cudaFuncSetAttribute(smooth_tile, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                    shared_bytes));

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    smooth_tile<<<block_count, BLOCK_SIZE, shared_bytes>>>(d_smoothed, d_signal, d_weights, radius,
                                                           n);
    CUDA_CHECK(cudaGetLastError());
}
