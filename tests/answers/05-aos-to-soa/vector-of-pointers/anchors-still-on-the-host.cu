// Expect host-pointer: the nodes are copied by value, with host addresses inside them.
#include "nodes.h"

__global__ void measure(float *lengths, const Node *nodes, int n)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        const Node *a = &nodes[i], *b = a->anchor ? a->anchor : a;
        float dx = a->x - b->x, dy = a->y - b->y, dz = a->z - b->z;
        lengths[i] = sqrtf(dx * dx + dy * dy + dz * dz);
    }
}

void ropes_on_gpu(float *lengths, const std::vector<Node *> &nodes)
{
    int n = nodes.size();
    Node *d_nodes;
    float *d_lengths;
    cudaMalloc(&d_nodes, n * sizeof(Node));
    cudaMalloc(&d_lengths, n * sizeof(float));
    std::vector<Node> copies;
    for (const Node *node : nodes) {
        Node copy = *node;
        copies.push_back(copy);
    }
    cudaMemcpy(d_nodes, copies.data(), n * sizeof(Node), cudaMemcpyHostToDevice);
    measure<<<4, 64>>>(d_lengths, d_nodes, n);
    cudaMemcpy(lengths, d_lengths, n * sizeof(float), cudaMemcpyDeviceToHost);
    cudaFree(d_nodes);
    cudaFree(d_lengths);
}
