/* The density at each point, from the nine cells round it. */
#include "cell-list.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128 };

static __device__ int cell_number(int column, int row, Grid grid)
{
    return row * grid.columns + column;
}

/* The size of a gap along an axis that wraps round after `period`, by the shorter way. */
static __device__ float shorter_way(float gap, float period)
{
    float direct = fabsf(gap);
    return direct < period - direct ? direct : period - direct;
}

/* What point b adds to the density at point a. */
static __device__ float weight(Position a, Position b, Grid grid, float radius)
{
    float dx = shorter_way(a.x - b.x, (float)grid.columns * grid.side);
    float dy = a.y - b.y;
    float squared = dx * dx + dy * dy;
    if (squared >= radius * radius)
        return 0;
    float q = sqrtf(squared) / radius;
    return 1 - q * q;
}

/* What the points of one cell add to the density at point i. The cell may be one step outside. */
static __device__ float sum_cell(int i, int column, int row, const Position *points,
                                 const int *starts, Grid grid, float radius)
{
    column = (column + grid.columns) % grid.columns;
    if (row < 0 || row >= grid.rows)
        return 0;

    int cell = cell_number(column, row, grid);
    float sum = 0;
    for (int j = starts[cell]; j < starts[cell + 1]; j++)
        sum += weight(points[i], points[j], grid, radius);
    return sum;
}

/* Thread i gathers the density at point i. The points are sorted, so the lanes of a warp are in the
 * same few cells, and mostly load the same neighbours. */
static __global__ void gather_densities(float *densities, const Position *points, const int *starts,
                                        int n, Grid grid, float radius)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    int column = (int)(points[i].x / grid.side), row = (int)(points[i].y / grid.side);
    float density = 0;
    for (int up = -1; up <= 1; up++)
        for (int across = -1; across <= 1; across++)
            density += sum_cell(i, column + across, row + up, points, starts, grid, radius);
    densities[i] = density;
}

void find_densities(float *d_densities, const Position *d_points, const int *d_starts, int n,
                    Grid grid, float radius)
{
    if (n == 0)
        return; // A launch of no blocks is an error.

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    gather_densities<<<block_count, BLOCK_SIZE>>>(d_densities, d_points, d_starts, n, grid, radius);
    CUDA_CHECK(cudaGetLastError());
}
