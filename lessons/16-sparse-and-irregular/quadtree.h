/* Lesson 10's quadtree, and what tree-by-launches.cu must provide. */
#pragma once
#include "c_linkage.h"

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

/* Enough nodes for any tree of n points: those that split on one level share no points. */
static inline int tree_node_limit(int n, int leaf_capacity, int max_depth)
{
    return 1 + 4 * (n / leaf_capacity) * max_depth;
}

/* tree-by-launches.cu: builds the tree of n >= 0 sorted keys, and returns how many nodes it has.
 * A node gets four children, empty ones too, if it holds more than leaf_capacity points and its
 * depth is less than max_depth, where leaf_capacity >= 1 and 0 <= max_depth <= KEY_LEVELS.
 * The root is node 0. The groups of four follow in any order, with no gaps.
 * Both arrays are on the device, and d_nodes has room for tree_node_limit() nodes. */
C_LINKAGE int build_tree(Node *d_nodes, const unsigned *d_keys, int n, int leaf_capacity,
                         int max_depth);

/* tree-by-launches.original.c: the same on the CPU. */
C_LINKAGE int build_tree_on_cpu(Node *nodes, const unsigned *keys, int n, int leaf_capacity,
                                int max_depth);
