/* The sequential program that lesson 10 ports. */
#include "points.h"
#include "quadtree.h"

typedef struct {
    Node *nodes;
    int node_count;
    const unsigned *keys;
    int leaf_capacity;
    int max_depth;
} Builder;

static void split(Builder *b, Node *node, int depth)
{
    if (node->point_count <= b->leaf_capacity || depth == b->max_depth)
        return;
    node->first_child = b->node_count;
    b->node_count += 4;

    int next = node->first_point;
    int end = node->first_point + node->point_count;
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        int first = next;
        while (next < end && quadrant_of(b->keys[next], depth) == quadrant)
            next++;
        Node *child = &b->nodes[node->first_child + quadrant];
        *child = (Node){first, next - first, NO_CHILDREN};
        split(b, child, depth + 1);
    }
}

int build_tree_on_cpu(Node *nodes, const unsigned *keys, int n, int leaf_capacity, int max_depth)
{
    Builder b = {nodes, 1, keys, leaf_capacity, max_depth};
    nodes[0] = (Node){0, n, NO_CHILDREN};
    split(&b, &nodes[0], 0);
    return b.node_count;
}

int count_in_box_on_cpu(const Point *points, int n, Box box)
{
    int count = 0;
    for (int i = 0; i < n; i++)
        count += box_holds(box, points[i]);
    return count;
}
