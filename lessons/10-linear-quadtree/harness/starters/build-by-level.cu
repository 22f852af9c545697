/* This tree is all root: every point is in one leaf, so a query has to look at them all. Grow it
 * a level at a time, with a thread for each node of the level. Read build-by-level.md first.
 *
 * Check with:  warpup check 10-linear-quadtree/build-by-level */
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
    // TODO: Write 1 for a node that holds too many points, and 0 for one that does not.
}

/* Thread i gives node i of the level its four children, if it splits.
 * splits_before[i] is how many of the level's earlier nodes split. */
__global__ void emit_children(Node *nodes, const int *splits_before, const unsigned *keys,
                              Level level, int leaf_capacity)
{
    // TODO: Work out where this node's children go, without asking any other thread.
    //       Then cut its run of keys into four. split() in original.c does that on the CPU.
}

int build_tree(Node *d_nodes, const unsigned *d_keys, int n, int leaf_capacity, int max_depth)
{
    Node root = {0, n, NO_CHILDREN};
    CUDA_CHECK(cudaMemcpy(d_nodes, &root, sizeof root, cudaMemcpyHostToDevice));

    Level level = {0, 1, 0};
    // TODO: For each level: mark, device_exclusive_scan(), emit. The children are the next level.
    //       Forty points in the same place never part. What ends the loop then?
    return level.first_node + level.node_count;
}
