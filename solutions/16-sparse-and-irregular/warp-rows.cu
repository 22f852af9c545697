/* A thread for each row if the rows are short, and a warp for each if they are long. */
#include "cuda_check.h"
#include "warp-rows.h"

enum { BLOCK_SIZE = 128, WARP_SIZE = 32 };
// From this mean length, a row keeps half of a warp's lanes at work.
enum { LONG_ROW = 16 };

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

/* A warp owns a row, and its lanes take neighbouring entries. */
static __global__ void multiply_by_warps(float *y, Matrix a, const float *x)
{
    int row = blockIdx.x * (BLOCK_SIZE / WARP_SIZE) + threadIdx.x / WARP_SIZE;
    int lane = threadIdx.x % WARP_SIZE;
    if (row >= a.row_count)
        return; // The whole warp leaves, so no shuffle misses a lane.

    float share = 0;
    for (int e = a.starts[row] + lane; e < a.starts[row + 1]; e += WARP_SIZE)
        share += a.values[e] * x[a.columns[e]];
    for (int half = WARP_SIZE / 2; half > 0; half /= 2)
        share += __shfl_down_sync(0xffffffff, share, half);
    if (lane == 0)
        y[row] = share;
}

void multiply(float *d_y, Matrix a, const float *d_x)
{
    if (a.row_count == 0)
        return; // A launch of no blocks is an error.

    if (a.entry_count / a.row_count >= LONG_ROW) {
        int rows_per_block = BLOCK_SIZE / WARP_SIZE;
        int block_count = (a.row_count + rows_per_block - 1) / rows_per_block;
        multiply_by_warps<<<block_count, BLOCK_SIZE>>>(d_y, a, d_x);
    } else {
        int block_count = (a.row_count + BLOCK_SIZE - 1) / BLOCK_SIZE;
        multiply_by_threads<<<block_count, BLOCK_SIZE>>>(d_y, a, d_x);
    }
    CUDA_CHECK(cudaGetLastError());
}
