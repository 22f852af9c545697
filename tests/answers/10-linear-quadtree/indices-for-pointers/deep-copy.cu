// Expect over-budget: a true deep copy is right, but allocates for every node.
// Says: one array
#include <vector>

#include "cuda_check.h"
#include "pointer_tree.h"

enum { BLOCK_SIZE = 128 };

static PointerNode *upload(const PointerNode *node, std::vector<void *> &all)
{
    PointerNode copy = *node, *d_node;
    for (int q = 0; q < 4 && node->children[0]; q++)
        copy.children[q] = upload(node->children[q], all);
    CUDA_CHECK(cudaMalloc(&d_node, sizeof copy));
    CUDA_CHECK(cudaMemcpy(d_node, &copy, sizeof copy, cudaMemcpyHostToDevice));
    all.push_back(d_node);
    return d_node;
}

__global__ void descend(int *sizes, const Point *places, int place_count, const PointerNode *root)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= place_count)
        return;
    Point place = places[i];
    const PointerNode *node = root;
    while (node->children[0])
        node = node->children[enter_quadrant(&place)];
    sizes[i] = node->point_count;
}

void find_leaf_sizes(int *d_sizes, const Point *d_places, int place_count, const PointerNode *root,
                     int node_count)
{
    if (place_count == 0)
        return;
    std::vector<void *> all;
    PointerNode *d_root = upload(root, all);
    int block_count = (place_count + BLOCK_SIZE - 1) / BLOCK_SIZE;
    descend<<<block_count, BLOCK_SIZE>>>(d_sizes, d_places, place_count, d_root);
    CUDA_CHECK(cudaGetLastError());
    for (void *d_node : all)
        CUDA_CHECK(cudaFree(d_node));
}
