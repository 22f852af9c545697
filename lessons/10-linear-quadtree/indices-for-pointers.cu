/* A pointer tree, sent to the device a node at a time. It crashes at the first child, and mending
 * that line is not enough. Read indices-for-pointers.md first.
 *
 * Check with:  warpup check 10-linear-quadtree/indices-for-pointers */
#include <stdlib.h>

#include "cuda_check.h"
#include "pointer_tree.h"

enum { BLOCK_SIZE = 128 };

// TODO: Define a node that has no pointers in it. Put all node_count of them in one array on the
//       host, and upload that with one allocation and one copy.
static void upload_tree(PointerNode *d_node, const PointerNode *node)
{
    CUDA_CHECK(cudaMemcpy(d_node, node, sizeof *node, cudaMemcpyHostToDevice));
    if (!node->children[0])
        return;
    for (int q = 0; q < 4; q++) {
        CUDA_CHECK(cudaMalloc(&d_node->children[q], sizeof(PointerNode)));
        upload_tree(d_node->children[q], node->children[q]);
    }
}

// TODO: Walk your array.
/* Thread i walks from the root down to the leaf that covers place i. */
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
    PointerNode *d_root;
    CUDA_CHECK(cudaMalloc(&d_root, sizeof(PointerNode)));
    upload_tree(d_root, root);
    int block_count = (place_count + BLOCK_SIZE - 1) / BLOCK_SIZE;
    descend<<<block_count, BLOCK_SIZE>>>(d_sizes, d_places, place_count, d_root);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaFree(d_root));
}
