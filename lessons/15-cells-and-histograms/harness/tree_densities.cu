/* The densities of cell-list.cu by lesson 10's tree. So that only the structure differs, its
 * threads too take the points in sorted order, and its weight is the same. */
#include "../../10-linear-quadtree/cells.h"
#include "cuda_check.h"
#include "densities.h"

enum { BLOCK_SIZE = 128, LEAF_CAPACITY = 32, STACK_SIZE = 3 * KEY_LEVELS + 1 };

static __device__ float sum_leaf(Position at, const Position *sorted, Node leaf)
{
    float sum = 0;
    for (int j = leaf.first_point; j < leaf.first_point + leaf.point_count; j++) {
        float dx = at.x - sorted[j].x, dy = at.y - sorted[j].y;
        if (dx * dx + dy * dy < 1) {
            float q = sqrtf(dx * dx + dy * dy);
            sum += 1 - q * q;
        }
    }
    return sum;
}

static __global__ void walk_tree(Swarm s, int n, const Node *nodes, Square square)
{
    int k = blockIdx.x * blockDim.x + threadIdx.x;
    if (k >= n)
        return;

    Position at = s.sorted[k];
    Range range = range_of(box_round({{at.x, at.y}, 1}), square);
    Cell stack[STACK_SIZE];
    int pending_count = 0;
    stack[pending_count++] = root_cell();
    float density = 0;
    while (pending_count > 0) {
        Cell cell = stack[--pending_count];
        Node node = nodes[cell.node];
        if (node.first_child == NO_CHILDREN)
            density += sum_leaf(at, s.sorted, node);
        for (int q = 0; q < 4 && node.first_child != NO_CHILDREN; q++) {
            Cell child = child_cell(cell, node.first_child, q);
            if (!cell_is_outside(child, range))
                stack[pending_count++] = child;
        }
    }
    s.densities[s.order[k]] = density;
}

size_t tree_scratch_bytes(int n)
{
    return n * sizeof(unsigned) + tree_node_limit(n, LEAF_CAPACITY) * sizeof(Node);
}

void find_densities_by_tree(Swarm s, int n, void *d_scratch)
{
    unsigned *d_keys = (unsigned *)d_scratch;
    Node *d_nodes = (Node *)(d_keys + n);
    Square square = make_sorted_keys(d_keys, s.order, (const Point *)s.points, n);
    build_tree(d_nodes, d_keys, n, LEAF_CAPACITY, KEY_LEVELS);
    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    put_in_order<<<block_count, BLOCK_SIZE>>>(s, n);
    walk_tree<<<block_count, BLOCK_SIZE>>>(s, n, d_nodes, square);
    CUDA_CHECK(cudaGetLastError());
}
