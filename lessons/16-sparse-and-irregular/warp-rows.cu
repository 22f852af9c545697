/* Right, but slow on long rows. Read warp-rows.md first.
 *
 * Check with:  build/bin/warpup check 16-sparse-and-irregular/warp-rows */
#include "cuda_check.h"
#include "warp-rows.h"

enum { BLOCK_SIZE = 128, WARP_SIZE = 32 };

/* Thread i owns row i. */
static __global__ void multiply_by_threads(float *y, Matrix a, const float *x)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= a.row_count)
        return;

    float sum = 0;
    for (int e = a.starts[i]; e < a.starts[i + 1]; e++)
        sum += a.values[e] * x[a.columns[e]];
    y[i] = sum;
}

// TODO: Write multiply_by_warps, in which a warp owns a row.

void multiply(float *d_y, Matrix a, const float *d_x)
{
    if (a.row_count == 0)
        return; // A launch of no blocks is an error.

    // TODO: Launch whichever kernel suits the matrix.
    int block_count = (a.row_count + BLOCK_SIZE - 1) / BLOCK_SIZE;
    multiply_by_threads<<<block_count, BLOCK_SIZE>>>(d_y, a, d_x);
    CUDA_CHECK(cudaGetLastError());
}
