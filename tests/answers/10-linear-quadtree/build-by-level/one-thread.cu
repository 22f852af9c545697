// Expect not-on-gpu: the sequential program in one thread is no port.
#include "cuda_check.h"
#include "quadtree.h"

__global__ void build(Node *nodes, int *node_count, const unsigned *keys, int n, int leaf_capacity,
                      int max_depth)
{
    nodes[0] = {0, n, NO_CHILDREN};
    int count = 1;
    for (int depth = 0, i = 0; depth < max_depth; depth++) {
        for (int level_end = count; i < level_end; i++) {
            Node node = nodes[i];
            if (node.point_count <= leaf_capacity)
                continue;
            nodes[i].first_child = count;
            int next = node.first_point;
            int end = next + node.point_count;
            for (int q = 0; q < 4; q++) {
                int first = next;
                while (next < end && quadrant_of(keys[next], depth) == q)
                    next++;
                nodes[count++] = {first, next - first, NO_CHILDREN};
            }
        }
    }
    *node_count = count;
}

int build_tree(Node *d_nodes, const unsigned *d_keys, int n, int leaf_capacity, int max_depth)
{
    int count;
    int *d_count;
    CUDA_CHECK(cudaMalloc(&d_count, sizeof count));
    build<<<1, 1>>>(d_nodes, d_count, d_keys, n, leaf_capacity, max_depth);
    CUDA_CHECK(cudaMemcpy(&count, d_count, sizeof count, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_count));
    return count;
}
