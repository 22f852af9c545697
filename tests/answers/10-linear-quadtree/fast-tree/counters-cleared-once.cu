// Expect race: the second rebuild adds to the old sizes, so its levels run into each other.
// Says: after a tree of other points
#include <math.h>

#include "cuda_check.h"
#include "device_tree.h"
#include "primitives/primitives.h"

enum { BLOCK_SIZE = 256, MOST_BLOCKS = 1024 };

struct TreeScratch {
    Point *d_corners; // Two for each block of bound_points.
    unsigned *d_unsorted_keys;
    int *d_unsorted_order;
    int *d_level_sizes; // How many nodes there are at each depth.
    void *d_sort;
    size_t sort_bytes;
};

TreeScratch *create_tree_scratch(int point_count, int, int max_depth)
{
    TreeScratch *s = new TreeScratch;
    s->sort_bytes = device_sort_scratch_bytes(point_count, 2 * max_depth);
    CUDA_CHECK(cudaMalloc(&s->d_corners, 2 * MOST_BLOCKS * sizeof(Point)));
    CUDA_CHECK(cudaMalloc(&s->d_unsorted_keys, point_count * sizeof(unsigned)));
    CUDA_CHECK(cudaMalloc(&s->d_unsorted_order, point_count * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&s->d_level_sizes, (max_depth + 1) * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&s->d_sort, s->sort_bytes));
    CUDA_CHECK(cudaMemset(s->d_level_sizes, 0, (max_depth + 1) * sizeof(int)));
    return s;
}

void destroy_tree_scratch(TreeScratch *s)
{
    CUDA_CHECK(cudaFree(s->d_sort));
    CUDA_CHECK(cudaFree(s->d_level_sizes));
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
__global__ void plant_root(DeviceTree tree, int *level_sizes, const Point *corners, int n)
{
    Box box = bound_share(corners, n);
    if (threadIdx.x != 0)
        return;
    double side = fmax((double)box.x1 - box.x0, (double)box.y1 - box.y0);
    *tree.d_square = n == 0 ? Square{0, 0, 1} : Square{box.x0, box.y0, side > 0 ? side : 1};
    tree.d_nodes[0] = {0, tree.point_count, NO_CHILDREN};
    *tree.d_node_count = 1;
    level_sizes[0] = 1;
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

/* Three binary searches in step, so that their loads wait for memory together. */
static __device__ void write_children(Node *children, Node parent, const unsigned *keys, int depth)
{
    int first = parent.first_point;
    int starts[5] = {first, first, first, first, first + parent.point_count};
    // Quadrant q starts somewhere from starts[q] to starts[q] + doubt.
    for (int doubt = parent.point_count; doubt > 0; doubt /= 2) {
        int step = doubt - doubt / 2;
        for (int q = 1; q < 4; q++)
            starts[q] += step * (quadrant_of(keys[starts[q] + step - 1], depth) < q);
    }
    for (int q = 0; q < 4; q++)
        children[q] = {starts[q], starts[q + 1] - starts[q], NO_CHILDREN};
}

/* A thread splits a node at this depth. Only the device knows how many there are. */
__global__ void split_level(DeviceTree tree, int *level_sizes, int depth)
{
    int level_end = 0;
    for (int d = 0; d <= depth; d++)
        level_end += level_sizes[d];
    int level_start = level_end - level_sizes[depth];

    for (int i = level_start + blockIdx.x * blockDim.x + threadIdx.x; i < level_end;
         i += gridDim.x * blockDim.x) {
        Node node = tree.d_nodes[i];
        if (node.point_count <= tree.leaf_capacity)
            continue;
        int first_child = atomicAdd(tree.d_node_count, 4);
        atomicAdd(&level_sizes[depth + 1], 4);
        tree.d_nodes[i].first_child = first_child;
        write_children(&tree.d_nodes[first_child], node, tree.d_keys, depth);
    }
}

/* A thread for each item, until the card is full. */
static int blocks_for(long long item_count)
{
    return (int)min((item_count + BLOCK_SIZE - 1) / BLOCK_SIZE, (long long)MOST_BLOCKS);
}

void rebuild_tree(DeviceTree tree, const Point *d_points, TreeScratch *s)
{
    int n = tree.point_count;
    int block_count = blocks_for(n);
    if (n > 0)
        bound_points<<<block_count, BLOCK_SIZE>>>(s->d_corners, d_points, n);
    plant_root<<<1, BLOCK_SIZE>>>(tree, s->d_level_sizes, s->d_corners, 2 * block_count);
    CUDA_CHECK(cudaGetLastError());
    if (n == 0)
        return;

    make_keys<<<block_count, BLOCK_SIZE>>>(s->d_unsorted_keys, s->d_unsorted_order, d_points, tree);
    CUDA_CHECK(cudaGetLastError());
    device_sort_top_bits(tree.d_keys, tree.d_order, s->d_unsorted_keys, s->d_unsorted_order, n,
                         2 * tree.max_depth, s->d_sort, s->sort_bytes);

    // Launching for a level that turns out empty is cheaper than asking whether it is.
    for (int depth = 0; depth < tree.max_depth; depth++) {
        long long most_nodes = min(1LL << 2 * depth, 4LL * (n / tree.leaf_capacity) + 1);
        split_level<<<blocks_for(most_nodes), BLOCK_SIZE>>>(tree, s->d_level_sizes, depth);
        CUDA_CHECK(cudaGetLastError());
    }
}
