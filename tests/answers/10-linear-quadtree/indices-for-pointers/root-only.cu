// Expect host-pointer: the copied root still points to children on the host.
#include "cuda_check.h"
#include "pointer_tree.h"

enum { BLOCK_SIZE = 128 };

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
    CUDA_CHECK(cudaMemcpy(d_root, root, sizeof *root, cudaMemcpyHostToDevice));
    int block_count = (place_count + BLOCK_SIZE - 1) / BLOCK_SIZE;
    descend<<<block_count, BLOCK_SIZE>>>(d_sizes, d_places, place_count, d_root);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaFree(d_root));
}
