/* The springs' forces as a sparse matrix times a vector, with a thread for each row. */
#include "cuda_check.h"
#include "spring-rows.h"

enum { BLOCK_SIZE = 128 };

/* Thread i owns row i, and so is the only writer of knot i's result. */
static __global__ void gather_pulls(float *results, const int *starts, const int *columns,
                                    const float *values, const float *heights, const float *masses,
                                    int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    int first = starts[i], end = starts[i + 1];
    float force = 0;
    for (int e = first; e < end; e++) {
        int j = columns[e];
        force += values[e] * heights[j];
    }
    results[i] = force / masses[i];
}

void pull_knots(float *d_results, const int *d_starts, const int *d_columns, const float *d_values,
                const float *d_heights, const float *d_masses, int n)
{
    if (n == 0)
        return; // A launch of no blocks is an error.

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    gather_pulls<<<block_count, BLOCK_SIZE>>>(d_results, d_starts, d_columns, d_values, d_heights,
                                              d_masses, n);
    CUDA_CHECK(cudaGetLastError());
}
