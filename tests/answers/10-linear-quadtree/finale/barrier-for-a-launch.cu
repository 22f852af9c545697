// Expect race: a barrier does not hold back the other blocks.
#include "cells.h"
#include "cuda_check.h"
#include "discs.h"

enum { BLOCK_SIZE = 128, STACK_SIZE = 3 * KEY_LEVELS + 1 };

static __device__ Vec2 add_pushes(Vec2 sum, int a, Node node, Discs discs, Quadtree tree,
                                  Physics physics)
{
    Circle reach = reach_of(discs.positions[a], physics);
    for (int i = 0; i < node.point_count; i++) {
        int b = tree.d_order[node.first_point + i];
        if (b == a || !circle_holds(reach, discs.positions[b]))
            continue;
        Vec2 push = contact_force(discs, a, b, physics);
        sum = {sum.x + push.x, sum.y + push.y};
    }
    return sum;
}

static __device__ Vec2 total_force(int a, Discs discs, Quadtree tree, Physics physics)
{
    Range range = range_of(box_round(reach_of(discs.positions[a], physics)), tree.square);
    Cell stack[STACK_SIZE];
    int pending_count = 0;
    stack[pending_count++] = root_cell();

    Vec2 sum = {0, 0};
    while (pending_count > 0) {
        Cell cell = stack[--pending_count];
        if (cell_is_outside(cell, range))
            continue;
        Node node = tree.d_nodes[cell.node];
        if (node.first_child == NO_CHILDREN)
            sum = add_pushes(sum, a, node, discs, tree, physics);
        else
            for (int q = 0; q < 4; q++)
                stack[pending_count++] = child_cell(cell, node.first_child, q);
    }
    return sum;
}

__global__ void sum_forces(Discs discs, Quadtree tree, Physics physics)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= discs.count)
        return;
    discs.forces[i] = total_force(i, discs, tree, physics);
    __syncthreads();
    move_disc(discs, i, physics);
}

void step_discs(Discs discs, Quadtree tree, Physics physics)
{
    if (discs.count == 0)
        return;
    int block_count = (discs.count + BLOCK_SIZE - 1) / BLOCK_SIZE;
    sum_forces<<<block_count, BLOCK_SIZE>>>(discs, tree, physics);
    CUDA_CHECK(cudaGetLastError());
}
