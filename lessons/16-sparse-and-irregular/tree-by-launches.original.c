/* The sequential program that tree-by-launches.cu ports. */
#include "quadtree.h"

typedef struct {
    Node *nodes;
    int node_count;
    const unsigned *keys;
    int leaf_capacity, max_depth;
} Tree;

static void split(Tree *tree, Node *node, int depth)
{
    if (node->point_count <= tree->leaf_capacity || depth == tree->max_depth)
        return;
    node->first_child = tree->node_count;
    tree->node_count += 4;

    int shift = 2 * (KEY_LEVELS - 1 - depth);
    int next = node->first_point, end = next + node->point_count;
    for (unsigned quadrant = 0; quadrant < 4; quadrant++) {
        Node child = {next, 0, NO_CHILDREN};
        for (; next < end && (tree->keys[next] >> shift & 3) == quadrant; next++)
            child.point_count++;
        tree->nodes[node->first_child + quadrant] = child;
    }
    for (int quadrant = 0; quadrant < 4; quadrant++)
        split(tree, &tree->nodes[node->first_child + quadrant], depth + 1);
}

int build_tree_on_cpu(Node *nodes, const unsigned *keys, int n, int leaf_capacity, int max_depth)
{
    Tree tree = {nodes, 1, keys, leaf_capacity, max_depth};
    Node root = {0, n, NO_CHILDREN};
    nodes[0] = root;
    split(&tree, nodes, 0);
    return tree.node_count;
}
