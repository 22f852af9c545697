/* From points to a quadtree: the solutions of morton-keys and build-by-level, as they were. */
#include <math.h>

#include "cuda_check.h"
#include "device_tree.h"
#include "primitives/primitives.h"

enum { BLOCK_SIZE = 128, BOUNDS_BLOCK_COUNT = 32 };

// TODO: Keep here all the memory that a rebuild needs, allocated once.
struct TreeScratch {
};

TreeScratch *create_tree_scratch(int point_count, int leaf_capacity, int max_depth)
{
    return new TreeScratch;
}

void destroy_tree_scratch(TreeScratch *scratch)
{
    delete scratch;
}

/* The box round two boxes. */
inline __host__ __device__ Box merge(Box a, Box b)
{
    return {fminf(a.x0, b.x0), fminf(a.y0, b.y0), fmaxf(a.x1, b.x1), fmaxf(a.y1, b.y1)};
}

/* Each block finds the box round its share of the points. */
__global__ void bound_points(Box *block_bounds, const Point *points, int n)
{
    __shared__ Box bounds[BLOCK_SIZE];
    Box mine = {INFINITY, INFINITY, -INFINITY, -INFINITY}; // Merging with it changes nothing.
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        mine = merge(mine, {points[i].x, points[i].y, points[i].x, points[i].y});
    bounds[threadIdx.x] = mine;

    for (unsigned half = BLOCK_SIZE / 2; half > 0; half /= 2) {
        __syncthreads(); // The upper half's boxes are written before the lower half reads them.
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
    return {all.x0, all.y0, side > 0 ? side : 1}; // Points all in one place still need a cell.
}

/* Puts a zero before each of the 16 low bits: abcd becomes 0a0b0c0d. */
static __device__ unsigned spread_bits(unsigned bits)
{
    bits = (bits | bits << 8) & 0x00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

/* Thread i makes the key of point i. */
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

static Square sort_keys(unsigned *d_keys, int *d_order, const Point *d_points, int n)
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

/* The nodes at one depth, which lie in a row. */
typedef struct {
    int first_node;
    int node_count;
    int depth;
} Level;

/* Thread i decides whether node i of the level splits. */
__global__ void mark_splits(int *splits, const Node *nodes, Level level, int leaf_capacity)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < level.node_count)
        splits[i] = nodes[level.first_node + i].point_count > leaf_capacity;
}

/* Where the keys of a quadrant end, within [low, high). A node's keys agree in all the bits above
 * its depth, so sorting them has sorted their quadrants, and a binary search will do. */
static __device__ int quadrant_end(const unsigned *keys, int low, int high, int depth, int quadrant)
{
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (quadrant_of(keys[middle], depth) <= quadrant)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Thread i gives node i of the level its four children, if it splits.
 * splits_before[i] is how many of the level's earlier nodes split. */
__global__ void emit_children(Node *nodes, const int *splits_before, const unsigned *keys,
                              Level level, int leaf_capacity)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= level.node_count)
        return;
    Node *parent = &nodes[level.first_node + i];
    if (parent->point_count <= leaf_capacity)
        return;

    // The scan gave each parent four places of its own, so no two threads write the same node.
    int first_child = level.first_node + level.node_count + 4 * splits_before[i];
    parent->first_child = first_child;

    int first = parent->first_point;
    int parent_end = first + parent->point_count;
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        int end = quadrant_end(keys, first, parent_end, level.depth, quadrant);
        nodes[first_child + quadrant] = {first, end - first, NO_CHILDREN};
        first = end;
    }
}

static int grow_tree(Node *d_nodes, const unsigned *d_keys, int n, int leaf_capacity, int max_depth)
{
    Node root = {0, n, NO_CHILDREN};
    CUDA_CHECK(cudaMemcpy(d_nodes, &root, sizeof root, cudaMemcpyHostToDevice));

    int *d_splits; // One array serves every level, since none is larger than the tree.
    CUDA_CHECK(cudaMalloc(&d_splits, tree_node_limit(n, leaf_capacity) * sizeof(int)));

    // Equal keys never part, so only the depth limit ends the loop for them.
    Level level = {0, 1, 0};
    while (level.node_count > 0 && level.depth < max_depth) {
        int block_count = (level.node_count + BLOCK_SIZE - 1) / BLOCK_SIZE;
        mark_splits<<<block_count, BLOCK_SIZE>>>(d_splits, d_nodes, level, leaf_capacity);
        CUDA_CHECK(cudaGetLastError());
        int split_count = device_exclusive_scan(d_splits, d_splits, level.node_count);
        emit_children<<<block_count, BLOCK_SIZE>>>(d_nodes, d_splits, d_keys, level, leaf_capacity);
        CUDA_CHECK(cudaGetLastError());
        level = {level.first_node + level.node_count, 4 * split_count, level.depth + 1};
    }
    CUDA_CHECK(cudaFree(d_splits));
    return level.first_node + level.node_count;
}

// TODO: Allocate nothing, copy nothing, and sort no bit that the tree does not look at.
//       What does the host do with the numbers that it fetches? Could a kernel do that?
void rebuild_tree(DeviceTree tree, const Point *d_points, TreeScratch *scratch)
{
    int n = tree.point_count;
    Square square = sort_keys(tree.d_keys, tree.d_order, d_points, n);
    int node_count = grow_tree(tree.d_nodes, tree.d_keys, n, tree.leaf_capacity, tree.max_depth);
    CUDA_CHECK(cudaMemcpy(tree.d_square, &square, sizeof square, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(tree.d_node_count, &node_count, sizeof(int), cudaMemcpyHostToDevice));
}
