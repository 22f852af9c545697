/* Count the points of each cell, scan the counts, and put each point in its place. */
#include "counting-sort.h"
#include "cuda_check.h"
#include "primitives/primitives.h"

enum { BLOCK_SIZE = 128 };

/* The one of `count` columns, or rows, that stands for an index which may lie outside them. */
static __device__ int within(int index, int count)
{
    return index < 0 ? 0 : index >= count ? count - 1 : index;
}

static __device__ int cell_of(Position p, Grid grid)
{
    int row = (int)floorf(p.y / grid.side);
    int column = (int)floorf(p.x / grid.side);
    row = within(row, grid.rows);
    column = within(column, grid.columns);
    return row * grid.columns + column;
}

/* Thread i counts point i, and keeps its ticket: how many reached that cell before it. */
static __global__ void take_tickets(int *counts, int *tickets, const Position *points, int n,
                                    Grid grid)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        tickets[i] = atomicAdd(&counts[cell_of(points[i], grid)], 1);
}

/* No two points have both the same cell and the same ticket, so each place has one writer. */
static __global__ void take_places(int *order, const int *starts, const int *tickets,
                                   const Position *points, int n, Grid grid)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        order[starts[cell_of(points[i], grid)] + tickets[i]] = i;
}

void sort_into_cells(int *d_starts, int *d_order, const Position *d_points, int n, Grid grid)
{
    // The extra count stays 0, and the scan puts the total in its place.
    int start_count = grid.columns * grid.rows + 1;
    CUDA_CHECK(cudaMemset(d_starts, 0, start_count * sizeof(int)));
    if (n == 0)
        return; // A launch of no blocks is an error.

    int *d_tickets;
    CUDA_CHECK(cudaMalloc(&d_tickets, n * sizeof(int)));
    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    take_tickets<<<block_count, BLOCK_SIZE>>>(d_starts, d_tickets, d_points, n, grid);
    CUDA_CHECK(cudaGetLastError());
    device_exclusive_scan(d_starts, d_starts, start_count);
    take_places<<<block_count, BLOCK_SIZE>>>(d_order, d_starts, d_tickets, d_points, n, grid);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaFree(d_tickets));
}
