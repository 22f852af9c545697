/* A transpose with a thread for each element. It is right, but slow. Read fast-transpose.md first.
 *
 * Check with:  warpup check 14-tiles-and-reuse/fast-transpose */
#include "cuda_check.h"
#include "fast.h"

enum { TILE = 32 };

/* A block turns one tile. */
static __global__ void transpose(float *turned, const float *matrix, int rows, int columns,
                                 unsigned tiles_across)
{
    __shared__ float tile[TILE][TILE + 1];
    int x = threadIdx.x, y = threadIdx.y;
    int top = blockIdx.x / tiles_across * TILE, left = blockIdx.x % tiles_across * TILE;

    // TODO: Give each thread several elements, and let it load them all before it uses any.
    if (top + y < rows && left + x < columns)
        tile[y][x] = matrix[(top + y) * columns + left + x];
    __syncthreads(); // The tile is full before anybody reads it.
    if (top + x < rows && left + y < columns)
        turned[(left + y) * rows + top + x] = tile[x][y];
}

void transpose_fast(float *d_turned, const float *d_matrix, int rows, int columns)
{
    if (rows == 0 || columns == 0)
        return; // A grid of no blocks is an error.

    // The tiles are numbered in x alone, since a grid's y ends at 65535.
    unsigned tiles_down = (rows + TILE - 1) / TILE, tiles_across = (columns + TILE - 1) / TILE;
    transpose<<<tiles_down * tiles_across, dim3(TILE, TILE)>>>(d_turned, d_matrix, rows, columns,
                                                               tiles_across);
    CUDA_CHECK(cudaGetLastError());
}
