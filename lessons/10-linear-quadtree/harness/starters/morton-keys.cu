/* These keys take every point to be in the unit square, and sort the points row by row, so no
 * quadrant's points lie together. Read morton-keys.md first.
 *
 * Check with:  warpup check 10-linear-quadtree/morton-keys */
#include <math.h>

#include "cuda_check.h"
#include "points.h"
#include "primitives/primitives.h"

enum { BLOCK_SIZE = 128, BOUNDS_BLOCK_COUNT = 32 };

/* The box round two boxes. */
inline __host__ __device__ Box merge(Box a, Box b)
{
    return {fminf(a.x0, b.x0), fminf(a.y0, b.y0), fmaxf(a.x1, b.x1), fmaxf(a.y1, b.y1)};
}

/* Each block finds the box round its share of the points. */
__global__ void bound_points(Box *block_bounds, const Point *points, int n)
{
    // TODO: A reduction as in lesson 07, with merge() in place of +. What takes the place of 0?
}

static Square find_square(const Point *d_points, int n)
{
    // TODO: Launch BOUNDS_BLOCK_COUNT blocks of bound_points, fetch their boxes and merge those.
    //       points.h says how the square follows from the box.
    return {0, 0, 1};
}

/* Thread i makes the key of point i. */
__global__ void make_keys(unsigned *keys, int *order, const Point *points, int n, Square square)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    int column = grid_index(points[i].x, square.x0, square.side);
    int row = grid_index(points[i].y, square.y0, square.side);
    // TODO: Interleave the 16 bits of the row with the 16 of the column.
    keys[i] = (unsigned)row << 16 | column;
    order[i] = i;
}

Square make_sorted_keys(unsigned *d_keys, int *d_order, const Point *d_points, int n)
{
    if (n == 0)
        return {0, 0, 1};
    Square square = find_square(d_points, n);
    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    make_keys<<<block_count, BLOCK_SIZE>>>(d_keys, d_order, d_points, n, square);
    CUDA_CHECK(cudaGetLastError());
    device_sort_pairs(d_keys, d_order, n);
    return square;
}
