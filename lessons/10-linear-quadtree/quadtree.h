/* The quadtree of lesson 10, and what build-by-level.cu must provide. */
#pragma once
#include "c_linkage.h"

#ifdef __CUDACC__
#define HOST_DEVICE __host__ __device__
#else
#define HOST_DEVICE
#endif

enum {
    KEY_LEVELS = 16, // A key has two bits for each level of the tree, the root's split on top.
    NO_CHILDREN = 0  // Node 0 is the root, so it is nobody's child.
};

/* One square cell. Its points are a run of the sorted keys. */
typedef struct {
    int first_point; // Where that run starts. It may be anything if the run is empty.
    int point_count;
    int first_child; // NO_CHILDREN, or the first of four nodes in a row: quadrants 0, 1, 2, 3.
} Node;

/* Which child of a node at this depth holds the key. The root is at depth 0, and
 * depth < KEY_LEVELS. 0 is lower left, 1 lower right, 2 upper left and 3 upper right. */
static inline HOST_DEVICE int quadrant_of(unsigned key, int depth)
{
    return (int)(key >> (2 * (KEY_LEVELS - 1 - depth))) & 3;
}

/* Enough nodes for any tree of n points, however deep: the nodes that split on one level share no
 * points, and each has a full leaf's worth. */
static inline int tree_node_limit(int n, int leaf_capacity)
{
    int most_splits = n / leaf_capacity;
    int level_count = 1;
    int node_count = 1;
    for (int depth = 0; depth < KEY_LEVELS; depth++) {
        level_count = 4 * (level_count < most_splits ? level_count : most_splits);
        node_count += level_count;
    }
    return node_count;
}

/* build-by-level.cu: builds the tree of n sorted keys, n >= 0, and returns how many nodes it has.
 * A node gets four children, empty ones too, if it holds more than leaf_capacity points and its
 * depth is less than max_depth, where leaf_capacity >= 1 and 0 <= max_depth <= KEY_LEVELS.
 * The root is node 0. The groups of four follow in any order, with no gaps.
 * Both arrays are on the device, and d_nodes has room for tree_node_limit() nodes. */
C_LINKAGE int build_tree(Node *d_nodes, const unsigned *d_keys, int n, int leaf_capacity,
                         int max_depth);

/* original.c: the same on the CPU. */
C_LINKAGE int build_tree_on_cpu(Node *nodes, const unsigned *keys, int n, int leaf_capacity,
                                int max_depth);
