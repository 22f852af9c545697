/* A tree of which the host knows nothing, and what the two "go fast" exercises must provide.
 * Every array here is a whole allocation from cudaMalloc. */
#pragma once
#include "discs.h"
#include "points.h"

typedef struct {
    int point_count;   // 0 or more.
    int leaf_capacity; // 1 or more.
    int max_depth;     // From 1 to KEY_LEVELS.
    Square *d_square;  // One, as make_sorted_keys() returns it.
    unsigned *d_keys;  // Sorted by their first max_depth quadrants, at least.
    int *d_order;      // Key i belongs to point d_order[i].
    Node *d_nodes;     // Room for tree_node_limit(), filled as by build_tree().
    int *d_node_count; // One, as build_tree() returns it.
} DeviceTree;

/* fast-tree.cu defines this: all that rebuild_tree() needs besides the tree. */
typedef struct TreeScratch TreeScratch;

/* fast-tree.cu: makes and frees the scratch memory for a tree of these three sizes. */
C_LINKAGE TreeScratch *create_tree_scratch(int point_count, int leaf_capacity, int max_depth);
C_LINKAGE void destroy_tree_scratch(TreeScratch *scratch);

/* fast-tree.cu: fills the tree's five arrays from its point_count finite points. It is called again
 * and again with the same scratch, and may return while the default stream is still at work. */
C_LINKAGE void rebuild_tree(DeviceTree tree, const Point *d_points, TreeScratch *scratch);

/* Discs that may change places in their arrays. A disc's name goes where it goes. */
typedef struct {
    Discs discs;
    int *names;
} Crowd;

/* fast-finale.cu: does what step_discs() does, but may leave the discs in any order. The tree is of
 * their present positions. The arrays of spare are as large as the crowd's, and hold rubbish before
 * and after. It may return while the default stream is still at work. */
C_LINKAGE void step_crowd(Crowd crowd, Crowd spare, DeviceTree tree, Physics physics);
