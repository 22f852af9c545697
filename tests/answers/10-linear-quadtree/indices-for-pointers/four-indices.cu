// Expect passed: nodes in the order of a walk, each with four indices.
#include <stdlib.h>

#include "cuda_check.h"
#include "pointer_tree.h"

enum { BLOCK_SIZE = 256 };

typedef struct {
    int point_count;
    int children[4];
} FlatNode;

static int flatten(FlatNode *nodes, int index, const PointerNode *node)
{
    int next = index + 1;
    nodes[index] = {node->point_count, {}};
    for (int q = 0; q < 4 && node->children[0]; q++) {
        nodes[index].children[q] = next;
        next = flatten(nodes, next, node->children[q]);
    }
    return next;
}

static FlatNode *upload_tree(const PointerNode *root, int node_count)
{
    size_t tree_bytes = node_count * sizeof(FlatNode);
    FlatNode *nodes = (FlatNode *)malloc(tree_bytes);
    if (!nodes) {
        fprintf(stderr, "no memory for %d nodes\n", node_count);
        exit(EXIT_FAILURE);
    }
    flatten(nodes, 0, root);

    FlatNode *d_nodes;
    CUDA_CHECK(cudaMalloc(&d_nodes, tree_bytes));
    CUDA_CHECK(cudaMemcpy(d_nodes, nodes, tree_bytes, cudaMemcpyHostToDevice));
    free(nodes);
    return d_nodes;
}

__global__ void descend(int *sizes, const Point *places, int place_count, const FlatNode *nodes)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= place_count)
        return;
    Point place = places[i];
    const FlatNode *node = nodes;
    while (node->children[0])
        node = &nodes[node->children[enter_quadrant(&place)]];
    sizes[i] = node->point_count;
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
