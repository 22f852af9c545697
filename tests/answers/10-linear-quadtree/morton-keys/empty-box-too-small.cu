// Expect wrong-result: the empty box must lose to every point.
#include <math.h>

#include "cuda_check.h"
#include "points.h"
#include "primitives/primitives.h"

enum { BLOCK_SIZE = 128, BOUNDS_BLOCK_COUNT = 32 };

inline __host__ __device__ Box merge(Box a, Box b)
{
    return {fminf(a.x0, b.x0), fminf(a.y0, b.y0), fmaxf(a.x1, b.x1), fmaxf(a.y1, b.y1)};
}

__global__ void bound_points(Box *block_bounds, const Point *points, int n)
{
    __shared__ Box bounds[BLOCK_SIZE];
    Box mine = {1e9f, 1e9f, -1e9f, -1e9f};
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        mine = merge(mine, {points[i].x, points[i].y, points[i].x, points[i].y});
    bounds[threadIdx.x] = mine;

    for (unsigned half = BLOCK_SIZE / 2; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half)
            bounds[threadIdx.x] = merge(bounds[threadIdx.x], bounds[threadIdx.x + half]);
    }
    if (threadIdx.x == 0)
        block_bounds[blockIdx.x] = bounds[0];
}

static Square find_square(const Point *d_points, int n)
{
    Box bounds[BOUNDS_BLOCK_COUNT];
    Box *d_bounds;
    CUDA_CHECK(cudaMalloc(&d_bounds, sizeof bounds));
    bound_points<<<BOUNDS_BLOCK_COUNT, BLOCK_SIZE>>>(d_bounds, d_points, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(bounds, d_bounds, sizeof bounds, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_bounds));

    Box all = bounds[0];
    for (int block = 1; block < BOUNDS_BLOCK_COUNT; block++)
        all = merge(all, bounds[block]);
    double side = fmax((double)all.x1 - all.x0, (double)all.y1 - all.y0);
    return {all.x0, all.y0, side > 0 ? side : 1};
}

static __device__ unsigned spread_bits(unsigned bits)
{
    bits = (bits | bits << 8) & 0x00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

__global__ void make_keys(unsigned *keys, int *order, const Point *points, int n, Square square)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    int column = grid_index(points[i].x, square.x0, square.side);
    int row = grid_index(points[i].y, square.y0, square.side);
    keys[i] = spread_bits(row) << 1 | spread_bits(column);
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
