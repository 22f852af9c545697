/* The CSR product with a thread for each row. It is right, but slow. Read fast-rows.md first.
 *
 * Check with:  warpup check 16-sparse-and-irregular/fast-rows */
#include "cuda_check.h"
#include "fast-rows.h"

enum { BLOCK_SIZE = 256 };

// TODO: Give each block an equal share of the entries, wherever the rows begin and end.
static __global__ void multiply_each_row(float *y, Matrix a, const float *x)
{
    int row = blockIdx.x * BLOCK_SIZE + threadIdx.x;
    if (row >= a.row_count)
        return;
    float sum = 0;
    for (int e = a.starts[row]; e < a.starts[row + 1]; e++)
        sum += a.values[e] * x[a.columns[e]];
    y[row] = sum;
}

size_t rows_scratch_bytes(int row_count, int entry_count)
{
    // TODO: Ask for room to note the row in which each block begins.
    return 0;
}

void multiply_rows(float *d_y, Matrix a, const float *d_x, void *d_scratch)
{
    multiply_each_row<<<a.row_count / BLOCK_SIZE + 1, BLOCK_SIZE>>>(d_y, a, d_x);
    CUDA_CHECK(cudaGetLastError());
}
