/* A transpose in large tiles, with many loads in flight for each thread. */
#include "cuda_check.h"
#include "fast.h"

enum { WARP_SIZE = 32, WARP_COUNT = 16, TILE = 64 };
enum { DOWN = TILE / WARP_COUNT, ACROSS = TILE / WARP_SIZE }; // A thread's share of a tile.

/* A block turns one tile. A warp always moves 32 neighbours in a row, of the one or of the other.
 */
static __global__ void __launch_bounds__(WARP_SIZE *WARP_COUNT)
    transpose(float *__restrict__ turned, const float *__restrict__ matrix, int rows, int columns,
              unsigned tiles_down)
{
    __shared__ float tile[TILE][TILE + 1];
    // Blocks that run together go down the matrix, so that they write along the rows of `turned`.
    int top = blockIdx.x % tiles_down * TILE, left = blockIdx.x / tiles_down * TILE;

    // Into registers first. A store to the tile would wait for its load, and hold up the next.
    float own[DOWN][ACROSS];
    for (int i = 0; i < DOWN; i++)
        for (int j = 0; j < ACROSS; j++) {
            int row = top + threadIdx.y + i * WARP_COUNT;
            int column = left + threadIdx.x + j * WARP_SIZE;
            own[i][j] = row < rows && column < columns ? matrix[row * columns + column] : 0;
        }
    for (int i = 0; i < DOWN; i++)
        for (int j = 0; j < ACROSS; j++)
            tile[threadIdx.y + i * WARP_COUNT][threadIdx.x + j * WARP_SIZE] = own[i][j];
    __syncthreads(); // The tile is full before anybody reads it.

    for (int i = 0; i < DOWN; i++)
        for (int j = 0; j < ACROSS; j++) {
            int y = threadIdx.y + i * WARP_COUNT, x = threadIdx.x + j * WARP_SIZE;
            if (top + x < rows && left + y < columns)
                turned[(left + y) * rows + top + x] = tile[x][y];
        }
}

void transpose_fast(float *d_turned, const float *d_matrix, int rows, int columns)
{
    if (rows == 0 || columns == 0)
        return; // A grid of no blocks is an error.

    // The tiles are numbered in x alone, since a grid's y ends at 65535.
    unsigned tiles_down = (rows + TILE - 1) / TILE, tiles_across = (columns + TILE - 1) / TILE;
    transpose<<<tiles_down * tiles_across, dim3(WARP_SIZE, WARP_COUNT)>>>(d_turned, d_matrix, rows,
                                                                          columns, tiles_down);
    CUDA_CHECK(cudaGetLastError());
}
