/* The root gets its children, and they get none. Read tree-by-launches.md first.
 *
 * Check with:  build/bin/warpup check 16-sparse-and-irregular/tree-by-launches */
#include "cuda_check.h"
#include "tree_parts.h"

enum { SMALL_NODE = 256 }; // Points. A node with no more is not worth a launch.

// Only with -rdc=true does nvcc define this, and accept a launch from a kernel.
#ifdef __CUDACC_RDC__

/* Thread q owns node first_node + q. */
static __global__ void split_nodes(Builder b, int first_node, int depth)
{
    int node = first_node + threadIdx.x;
    if (!must_split(b, node, depth))
        return;

    // TODO: Launch this kernel for the four children, and make sure that the launch worked.
    // TODO: When the tree is right, let a small node's own thread finish it.
    add_children(b, node, depth);
}

/* In the worst case, the launches of all the large nodes wait at once. */
static void make_room_for_launches(int n, int max_depth)
{
    size_t wanted = 0, room;
    for (int depth = 0; depth < max_depth; depth++)
        wanted += min(1 << 2 * depth, n / SMALL_NODE);
    CUDA_CHECK(cudaDeviceGetLimit(&room, cudaLimitDevRuntimePendingLaunchCount));
    if (room < wanted)
        CUDA_CHECK(cudaDeviceSetLimit(cudaLimitDevRuntimePendingLaunchCount, wanted));
}

int build_tree(Node *d_nodes, const unsigned *d_keys, int n, int leaf_capacity, int max_depth)
{
    make_room_for_launches(n, max_depth);
    Node root = {0, n, NO_CHILDREN};
    int node_count = 1;
    Builder b = {d_nodes, NULL, d_keys, leaf_capacity, max_depth};
    CUDA_CHECK(cudaMalloc(&b.node_count, sizeof node_count));
    CUDA_CHECK(cudaMemcpy(b.node_count, &node_count, sizeof node_count, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(d_nodes, &root, sizeof root, cudaMemcpyHostToDevice));
    split_nodes<<<1, 1>>>(b, 0, 0);
    CUDA_CHECK(cudaGetLastError());
    // A kernel has finished only when all that it launched have, so this waits for the whole tree.
    CUDA_CHECK(cudaMemcpy(&node_count, b.node_count, sizeof node_count, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(b.node_count));
    return node_count;
}

#endif
