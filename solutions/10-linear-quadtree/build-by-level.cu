/* A quadtree grown a level at a time: mark the nodes that split, scan, and emit their children. */
#include "cuda_check.h"
#include "primitives/primitives.h"
#include "quadtree.h"

enum { BLOCK_SIZE = 128 };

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

int build_tree(Node *d_nodes, const unsigned *d_keys, int n, int leaf_capacity, int max_depth)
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
