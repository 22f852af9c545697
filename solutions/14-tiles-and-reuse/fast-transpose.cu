/* A transpose in large tiles, with many loads in flight for each thread, and no store that writes
 * only a part of a sector. */
#include "cuda_check.h"
#include "fast.h"

enum { WARP_SIZE = 32, WARP_COUNT = 16, BLOCK_SIZE = WARP_SIZE * WARP_COUNT };
enum { TILE = 64, DOWN = TILE / WARP_COUNT, ACROSS = TILE / WARP_SIZE }; // A thread's share.
enum { SECTOR_FLOATS = 8 };

/* A block turns one tile. A warp always moves 32 neighbours in a row, of the one or of the other.
 * Where a row of `turned` begins within a sector, the block's piece of it is moved back to begin
 * with one. So the tile has a halo of some rows above it. */
static __global__ void __launch_bounds__(BLOCK_SIZE)
    transpose(float *__restrict__ turned, const float *__restrict__ matrix, int rows, int columns,
              unsigned tiles_down, int halo)
{
    __shared__ float tile[TILE + WARP_COUNT][TILE + 1];
    // Blocks that run together go down the matrix, so that they write along the rows of `turned`.
    int top = blockIdx.x % tiles_down * TILE - halo, left = blockIdx.x / tiles_down * TILE;

    // Into registers first. A store to the tile would wait for its load, and hold up the next.
    float own[DOWN + 1][ACROSS];
    for (int i = 0; i < DOWN + 1; i++)
        for (int j = 0; j < ACROSS; j++) {
            int y = threadIdx.y + i * WARP_COUNT, x = threadIdx.x + j * WARP_SIZE;
            int row = top + y, column = left + x, end_row = min(top + halo + TILE, rows);
            bool is_needed = row >= 0 && row < end_row && column < columns;
            own[i][j] = is_needed ? matrix[row * columns + column] : 0;
        }
    for (int i = 0; i < DOWN + 1; i++)
        for (int j = 0; j < ACROSS; j++)
            tile[threadIdx.y + i * WARP_COUNT][threadIdx.x + j * WARP_SIZE] = own[i][j];
    __syncthreads(); // The tile is full before anybody reads it.

    for (int i = 0; i < DOWN; i++)
        for (int j = 0; j < ACROSS; j++) {
            int x = threadIdx.y + i * WARP_COUNT, column = left + x;
            int y = halo + threadIdx.x + j * WARP_SIZE - (unsigned)column * rows % SECTOR_FLOATS;
            int row = top + y;
            if (row >= 0 && row < rows && column < columns)
                turned[column * rows + row] = tile[y][x];
        }
}

void transpose_fast(float *d_turned, const float *d_matrix, int rows, int columns)
{
    if (rows == 0 || columns == 0)
        return; // A grid of no blocks is an error.

    // The tiles are numbered in x alone, since a grid's y ends at 65535.
    int halo = rows % SECTOR_FLOATS == 0 ? 0 : SECTOR_FLOATS - 1;
    unsigned tiles_down = (halo + rows + TILE - 1) / TILE,
             tiles_across = (columns + TILE - 1) / TILE;
    transpose<<<tiles_down * tiles_across, dim3(WARP_SIZE, WARP_COUNT)>>>(
        d_turned, d_matrix, rows, columns, tiles_down, halo);
    CUDA_CHECK(cudaGetLastError());
}
