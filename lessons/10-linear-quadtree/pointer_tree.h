/* The quadtree as a C programmer writes it, and what the first exercise must provide. */
#pragma once
#include "points.h"

/* One square cell, from malloc. The root's is the square from (0, 0) to (1, 1). */
typedef struct PointerNode {
    int point_count;
    struct PointerNode *children[4]; // All NULL in a leaf, and none NULL otherwise.
} PointerNode;

/* Returns the quadrant of the unit square that holds the place: 0 is lower left, 1 lower right,
 * 2 upper left and 3 upper right. Then zooms in, so that this quadrant is the unit square. */
static inline HOST_DEVICE int enter_quadrant(Point *place)
{
    int right = place->x >= 0.5f;
    int upper = place->y >= 0.5f;
    place->x = 2 * place->x - (float)right;
    place->y = 2 * place->y - (float)upper;
    return 2 * upper + right;
}

/* original.c: how many points are in the leaf that covers a place in the unit square. */
C_LINKAGE int leaf_size_on_cpu(const PointerNode *root, Point place);

/* indices-for-pointers.cu: sets d_sizes[i] to that number for d_places[i], for place_count >= 0
 * places. Both arrays are on the device. The tree is on the host, has node_count nodes with its
 * root, and must stay as it is. */
C_LINKAGE void find_leaf_sizes(int *d_sizes, const Point *d_places, int place_count,
                               const PointerNode *root, int node_count);
