/* What one thread can do to a tree, for tree-by-launches.cu. Each function takes a node's index,
 * and that node's depth. */
#pragma once
#include "quadtree.h"

typedef struct {
    Node *nodes;
    int *node_count;
    const unsigned *keys;
    int leaf_capacity, max_depth;
} Builder;

static inline __device__ bool must_split(Builder b, int node, int depth)
{
    return b.nodes[node].point_count > b.leaf_capacity && depth < b.max_depth;
}

/* Gives the node four leaves, in places from the counter. Returns the index of the first. */
static inline __device__ int add_children(Builder b, int node, int depth)
{
    int first_child = b.nodes[node].first_child = atomicAdd(b.node_count, 4);
    int shift = 2 * (KEY_LEVELS - 1 - depth);
    int first = b.nodes[node].first_point, end = first + b.nodes[node].point_count;
    for (unsigned quadrant = 0; quadrant < 4; quadrant++) {
        int low = first, high = end; // A binary search for the end of this quadrant's keys.
        while (low < high) {
            int middle = low + (high - low) / 2;
            if ((b.keys[middle] >> shift & 3) <= quadrant)
                low = middle + 1;
            else
                high = middle;
        }
        b.nodes[first_child + quadrant] = {first, low - first, NO_CHILDREN};
        first = low;
    }
    return first_child;
}

/* Builds all that is below the node, with no launch. */
static inline __device__ void grow_alone(Builder b, int node, int depth)
{
    struct {
        int node, depth;
    } stack[3 * KEY_LEVELS + 1]; // Each step down takes one node off and puts four on.
    int pending_count = 0;
    stack[pending_count++] = {node, depth};
    while (pending_count > 0) {
        pending_count--;
        node = stack[pending_count].node;
        depth = stack[pending_count].depth;
        if (!must_split(b, node, depth))
            continue;
        int first_child = add_children(b, node, depth);
        for (int quadrant = 0; quadrant < 4; quadrant++)
            stack[pending_count++] = {first_child + quadrant, depth + 1};
    }
}
