/* A pointer tree sent to the device as one array, in which nodes name their children by index. */
#include <stdlib.h>

#include "cuda_check.h"
#include "pointer_tree.h"

enum { BLOCK_SIZE = 128 };

typedef struct {
    int point_count;
    int first_child; // NO_CHILDREN, or the first of four nodes in a row.
} FlatNode;

/* Writes a node at its index, and all below it from next_free on. Returns the new next_free. */
static int flatten(FlatNode *nodes, int index, const PointerNode *node, int next_free)
{
    nodes[index] = {node->point_count, NO_CHILDREN};
    if (!node->children[0])
        return next_free;

    // All four places are taken before any grandchild gets one, which keeps them in a row.
    int first_child = next_free;
    next_free += 4;
    nodes[index].first_child = first_child;
    for (int q = 0; q < 4; q++)
        next_free = flatten(nodes, first_child + q, node->children[q], next_free);
    return next_free;
}

static FlatNode *upload_tree(const PointerNode *root, int node_count)
{
    size_t tree_bytes = node_count * sizeof(FlatNode);
    FlatNode *nodes = (FlatNode *)malloc(tree_bytes);
    if (!nodes) {
        fprintf(stderr, "no memory for %d nodes\n", node_count);
        exit(EXIT_FAILURE);
    }
    flatten(nodes, 0, root, 1);

    FlatNode *d_nodes;
    CUDA_CHECK(cudaMalloc(&d_nodes, tree_bytes));
    CUDA_CHECK(cudaMemcpy(d_nodes, nodes, tree_bytes, cudaMemcpyHostToDevice));
    free(nodes);
    return d_nodes;
}

/* Thread i walks from the root down to the leaf that covers place i. */
__global__ void descend(int *sizes, const Point *places, int place_count, const FlatNode *nodes)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= place_count)
        return;
    Point place = places[i];
    FlatNode node = nodes[0];
    while (node.first_child != NO_CHILDREN)
        node = nodes[node.first_child + enter_quadrant(&place)];
    sizes[i] = node.point_count;
}

void find_leaf_sizes(int *d_sizes, const Point *d_places, int place_count, const PointerNode *root,
                     int node_count)
{
    if (place_count == 0)
        return;
    FlatNode *d_nodes = upload_tree(root, node_count);
    int block_count = (place_count + BLOCK_SIZE - 1) / BLOCK_SIZE;
    descend<<<block_count, BLOCK_SIZE>>>(d_sizes, d_places, place_count, d_nodes);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaFree(d_nodes));
}
