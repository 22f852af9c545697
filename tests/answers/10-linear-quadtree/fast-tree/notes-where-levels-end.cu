// Expect passed: a tiny kernel notes where each level ends, and all the bits are sorted.
#include <math.h>

#include "cuda_check.h"
#include "device_tree.h"
#include "primitives/primitives.h"

enum { BLOCK_SIZE = 256, MOST_BLOCKS = 1024 };

struct TreeScratch {
    Point *d_corners; // Two for each block of bound_points.
    unsigned *d_unsorted_keys;
    int *d_unsorted_order;
    int *d_level_ends;
    void *d_sort;
    size_t sort_bytes;
};

TreeScratch *create_tree_scratch(int point_count, int, int max_depth)
{
    TreeScratch *s = new TreeScratch;
    s->sort_bytes = device_sort_scratch_bytes(point_count, 32);
    CUDA_CHECK(cudaMalloc(&s->d_corners, 2 * MOST_BLOCKS * sizeof(Point)));
    CUDA_CHECK(cudaMalloc(&s->d_unsorted_keys, point_count * sizeof(unsigned)));
    CUDA_CHECK(cudaMalloc(&s->d_unsorted_order, point_count * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&s->d_level_ends, (max_depth + 2) * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&s->d_sort, s->sort_bytes));
    return s;
}

void destroy_tree_scratch(TreeScratch *s)
{
    CUDA_CHECK(cudaFree(s->d_sort));
    CUDA_CHECK(cudaFree(s->d_level_ends));
    CUDA_CHECK(cudaFree(s->d_unsorted_order));
    CUDA_CHECK(cudaFree(s->d_unsorted_keys));
    CUDA_CHECK(cudaFree(s->d_corners));
    delete s;
}

static __device__ Box merge(Box a, Box b)
{
    return {fminf(a.x0, b.x0), fminf(a.y0, b.y0), fmaxf(a.x1, b.x1), fmaxf(a.y1, b.y1)};
}

/* The box round this block's share of the points. */
static __device__ Box bound_share(const Point *points, int n)
{
    __shared__ Box bounds[BLOCK_SIZE];
    Box mine = {INFINITY, INFINITY, -INFINITY, -INFINITY};
#pragma unroll 4 // Four loads in flight for each thread.
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        float2 p = ((const float2 *)points)[i];
        mine = merge(mine, {p.x, p.y, p.x, p.y});
    }
    bounds[threadIdx.x] = mine;
    for (unsigned half = BLOCK_SIZE / 2; half > 0; half /= 2) {
        __syncthreads(); // The upper half's boxes are written before the lower half reads them.
        if (threadIdx.x < half)
            bounds[threadIdx.x] = mine = merge(mine, bounds[threadIdx.x + half]);
    }
    return mine; // Whole only in thread 0.
}

/* Each block boils its share of the points, which is never empty, down to two corners. */
__global__ void bound_points(Point *corners, const Point *points, int n)
{
    Box box = bound_share(points, n);
    if (threadIdx.x == 0) {
        corners[2 * blockIdx.x] = {box.x0, box.y0};
        corners[2 * blockIdx.x + 1] = {box.x1, box.y1};
    }
}

/* One block does what the host used to: finds the square, and makes a tree of the root alone. */
__global__ void plant_root(DeviceTree tree, int *level_ends, const Point *corners, int n)
{
    Box box = bound_share(corners, n);
    if (threadIdx.x != 0)
        return;
    double side = fmax((double)box.x1 - box.x0, (double)box.y1 - box.y0);
    *tree.d_square = n == 0 ? Square{0, 0, 1} : Square{box.x0, box.y0, side > 0 ? side : 1};
    tree.d_nodes[0] = {0, tree.point_count, NO_CHILDREN};
    *tree.d_node_count = 1;
    level_ends[0] = 0;
}

/* Puts a zero before each of the 16 low bits: abcd becomes 0a0b0c0d. */
static __device__ unsigned spread_bits(unsigned bits)
{
    bits = (bits | bits << 8) & 0x00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

__global__ void make_keys(unsigned *keys, int *order, const Point *points, DeviceTree tree)
{
    Square square = *tree.d_square;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < tree.point_count;
         i += gridDim.x * blockDim.x) {
        float2 p = ((const float2 *)points)[i];
        keys[i] = spread_bits(grid_index(p.y, square.y0, square.side)) << 1 |
                  spread_bits(grid_index(p.x, square.x0, square.side));
        order[i] = i;
    }
}

__global__ void note_level_end(int *level_end, const int *node_count)
{
    *level_end = *node_count;
}

__global__ void split_level(DeviceTree tree, const int *level_ends, int depth)
{
    int i = level_ends[depth] + blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= level_ends[depth + 1] || tree.d_nodes[i].point_count <= tree.leaf_capacity)
        return;
    int child = tree.d_nodes[i].first_child = atomicAdd(tree.d_node_count, 4);
    int first = tree.d_nodes[i].first_point, end = first + tree.d_nodes[i].point_count;
    for (int q = 0; q < 4; q++) {
        int low = first, high = end;
        while (low < high) {
            int middle = (low + high) / 2;
            if (quadrant_of(tree.d_keys[middle], depth) <= q)
                low = middle + 1;
            else
                high = middle;
        }
        tree.d_nodes[child + q] = {first, low - first, NO_CHILDREN};
        first = low;
    }
}

void rebuild_tree(DeviceTree tree, const Point *d_points, TreeScratch *s)
{
    int n = tree.point_count;
    int block_count = n == 0 ? 0 : n < 1000 ? 1 : 3;
    if (n > 0)
        bound_points<<<block_count, BLOCK_SIZE>>>(s->d_corners, d_points, n);
    plant_root<<<1, BLOCK_SIZE>>>(tree, s->d_level_ends, s->d_corners, 2 * block_count);
    make_keys<<<7, BLOCK_SIZE>>>(s->d_unsorted_keys, s->d_unsorted_order, d_points, tree);
    device_sort_top_bits(tree.d_keys, tree.d_order, s->d_unsorted_keys, s->d_unsorted_order, n, 32,
                         s->d_sort, s->sort_bytes);
    int widest_level = 4 * (n / tree.leaf_capacity) + 1;
    for (int depth = 0; depth < tree.max_depth; depth++) {
        note_level_end<<<1, 1>>>(&s->d_level_ends[depth + 1], tree.d_node_count);
        split_level<<<(widest_level + 63) / 64, 64>>>(tree, s->d_level_ends, depth);
    }
    CUDA_CHECK(cudaDeviceSynchronize());
}
