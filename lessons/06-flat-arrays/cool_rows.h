/* A kernel from somebody else's library. It wants a table of pointers, and is not ours to change.
 */
#pragma once
#include "cuda_check.h"

/* Block r cools row r. */
static __global__ void cool_rows(float *const *rows, const int *counts, float factor)
{
    int r = blockIdx.x;
    for (int i = threadIdx.x; i < counts[r]; i += blockDim.x)
        rows[r][i] *= factor;
}

static inline void cool_rows_on_gpu(float *const *d_table, const int *d_counts, int row_count,
                                    float factor)
{
    if (row_count == 0)
        return; // A grid of no blocks is an error.

    cool_rows<<<row_count, 32>>>(d_table, d_counts, factor);
    CUDA_CHECK(cudaGetLastError());
}
