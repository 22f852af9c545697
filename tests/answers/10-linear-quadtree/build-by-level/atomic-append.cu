// Expect passed: no scan; a counter hands out places, so nodes come in another order.
#include "cuda_check.h"
#include "quadtree.h"

__global__ void plant(Node *nodes, int *node_count, int n)
{
    nodes[0] = {0, n, NO_CHILDREN};
    *node_count = 1;
}

__global__ void split(Node *nodes, int *node_count, const unsigned *keys, int begin, int end,
                      int depth, int leaf_capacity)
{
    for (int i = begin + blockIdx.x * blockDim.x + threadIdx.x; i < end;
         i += gridDim.x * blockDim.x) {
        Node node = nodes[i];
        if (node.point_count <= leaf_capacity)
            continue;
        int counts[4] = {0, 0, 0, 0};
        for (int p = 0; p < node.point_count; p++)
            counts[quadrant_of(keys[node.first_point + p], depth)]++;
        int child = nodes[i].first_child = atomicAdd(node_count, 4);
        for (int q = 0, first = node.first_point; q < 4; first += counts[q++])
            nodes[child + q] = {counts[q] ? first : 0, counts[q], NO_CHILDREN};
    }
}

int build_tree(Node *d_nodes, const unsigned *d_keys, int n, int leaf_capacity, int max_depth)
{
    int *d_node_count;
    CUDA_CHECK(cudaMalloc(&d_node_count, sizeof(int)));
    plant<<<1, 1>>>(d_nodes, d_node_count, n);
    int begin = 0;
    int end = 1;
    for (int depth = 0; depth < max_depth; depth++) {
        split<<<4, 96>>>(d_nodes, d_node_count, d_keys, begin, end, depth, leaf_capacity);
        CUDA_CHECK(cudaGetLastError());
        begin = end;
        CUDA_CHECK(cudaMemcpy(&end, d_node_count, sizeof end, cudaMemcpyDeviceToHost));
    }
    CUDA_CHECK(cudaFree(d_node_count));
    return end;
}
