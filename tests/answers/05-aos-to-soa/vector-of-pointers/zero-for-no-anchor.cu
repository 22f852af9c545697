// Expect wrong-result: NULL became 0, which is the index of a real node.
#include <unordered_map>
#include <vector>

#include "cuda_check.h"
#include "nodes.h"

enum { BLOCK_SIZE = 128, NO_ANCHOR = 0 };

struct FlatNode {
    float x, y, z;
    int anchor;
};

__global__ void measure(float *lengths, const FlatNode *nodes, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    FlatNode node = nodes[i];
    if (node.anchor == NO_ANCHOR) {
        lengths[i] = 0.0f;
        return;
    }
    FlatNode anchor = nodes[node.anchor];
    float dx = node.x - anchor.x, dy = node.y - anchor.y, dz = node.z - anchor.z;
    lengths[i] = sqrtf(dx * dx + dy * dy + dz * dz);
}

static std::vector<FlatNode> flatten(const std::vector<Node *> &nodes)
{
    int n = nodes.size();
    std::unordered_map<const Node *, int> index_of;
    for (int i = 0; i < n; i++)
        index_of[nodes[i]] = i;

    std::vector<FlatNode> flat(n);
    for (int i = 0; i < n; i++) {
        const Node *node = nodes[i];
        int anchor = node->anchor ? index_of.at(node->anchor) : NO_ANCHOR;
        flat[i] = {node->x, node->y, node->z, anchor};
    }
    return flat;
}

void ropes_on_gpu(float *lengths, const std::vector<Node *> &nodes)
{
    int n = nodes.size();
    if (n == 0)
        return;

    std::vector<FlatNode> flat = flatten(nodes);
    FlatNode *d_nodes;
    float *d_lengths;
    CUDA_CHECK(cudaMalloc(&d_nodes, n * sizeof(FlatNode)));
    CUDA_CHECK(cudaMalloc(&d_lengths, n * sizeof(float)));
    CUDA_CHECK(cudaMemcpy(d_nodes, flat.data(), n * sizeof(FlatNode), cudaMemcpyHostToDevice));

    measure<<<(n + BLOCK_SIZE - 1) / BLOCK_SIZE, BLOCK_SIZE>>>(d_lengths, d_nodes, n);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaMemcpy(lengths, d_lengths, n * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_nodes));
    CUDA_CHECK(cudaFree(d_lengths));
}
