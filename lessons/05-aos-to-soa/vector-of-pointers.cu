/* The copy succeeds, and still no node is on the device. Read vector-of-pointers.md first.
 *
 * Check with:  build/bin/warpup check 05-aos-to-soa/vector-of-pointers */
#include <unordered_map>
#include <vector>

#include "cuda_check.h"
#include "nodes.h"

enum { BLOCK_SIZE = 128 };

// TODO: Define a node that still makes sense after it has been copied, and let the kernel work on
//       an array of those.
__global__ void measure(float *lengths, Node *const *nodes, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    Node node = *nodes[i];
    if (!node.anchor) {
        lengths[i] = 0.0f;
        return;
    }
    Node anchor = *node.anchor;
    float dx = node.x - anchor.x, dy = node.y - anchor.y, dz = node.z - anchor.z;
    lengths[i] = sqrtf(dx * dx + dy * dy + dz * dz);
}

void ropes_on_gpu(float *lengths, const std::vector<Node *> &nodes)
{
    int n = nodes.size();
    if (n == 0)
        return; // A grid of no blocks is an error.

    // TODO: Build that array on the host, and send it in place of the pointers.
    //       The caller's nodes must stay as they are.
    Node **d_nodes;
    float *d_lengths;
    CUDA_CHECK(cudaMalloc(&d_nodes, n * sizeof(Node *)));
    CUDA_CHECK(cudaMalloc(&d_lengths, n * sizeof(float)));
    CUDA_CHECK(cudaMemcpy(d_nodes, nodes.data(), n * sizeof(Node *), cudaMemcpyHostToDevice));

    measure<<<(n + BLOCK_SIZE - 1) / BLOCK_SIZE, BLOCK_SIZE>>>(d_lengths, d_nodes, n);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaMemcpy(lengths, d_lengths, n * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_nodes));
    CUDA_CHECK(cudaFree(d_lengths));
}
