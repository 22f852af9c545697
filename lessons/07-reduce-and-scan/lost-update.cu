/* The counting loop as a kernel. Read lost-update.md first.
 *
 * TODO: Make every particle count, when many threads want the same layer at once.
 *       Keep one thread for each particle, and leave the data on the device. */
#include "census.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128 };

/* Thread i counts particle i. */
__global__ void tally(int *counts, int layer_count, const float *y, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    int layer = (int)floorf(y[i]);
    if (layer >= 0 && layer < layer_count)
        counts[layer]++;
}

void count_layers(int *d_counts, int layer_count, const float *d_y, int n)
{
    CUDA_CHECK(cudaMemset(d_counts, 0, layer_count * sizeof(int)));
    if (n == 0)
        return; // A grid of no blocks is an error.

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    tally<<<block_count, BLOCK_SIZE>>>(d_counts, layer_count, d_y, n);
    CUDA_CHECK(cudaGetLastError());
}
