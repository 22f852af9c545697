// Expect passed: the lower disc of each pair pushes both, with atomics.
#include "cells.h"
#include "cuda_check.h"
#include "discs.h"

enum { BLOCK_SIZE = 128, STACK_SIZE = 3 * KEY_LEVELS + 1 };

static __device__ void add_pushes(int a, Node node, Discs discs, Quadtree tree, Physics physics)
{
    Circle reach = reach_of(discs.positions[a], physics);
    for (int i = 0; i < node.point_count; i++) {
        int b = tree.d_order[node.first_point + i];
        if (b <= a || !circle_holds(reach, discs.positions[b]))
            continue;
        Vec2 push = contact_force(discs, a, b, physics);
        atomicAdd(&discs.forces[a].x, push.x);
        atomicAdd(&discs.forces[a].y, push.y);
        atomicAdd(&discs.forces[b].x, -push.x);
        atomicAdd(&discs.forces[b].y, -push.y);
    }
}

static __device__ void push_pairs(int a, Discs discs, Quadtree tree, Physics physics)
{
    Range range = range_of(box_round(reach_of(discs.positions[a], physics)), tree.square);
    Cell stack[STACK_SIZE];
    int pending_count = 0;
    stack[pending_count++] = root_cell();

    while (pending_count > 0) {
        Cell cell = stack[--pending_count];
        if (cell_is_outside(cell, range))
            continue;
        Node node = tree.d_nodes[cell.node];
        if (node.first_child == NO_CHILDREN)
            add_pushes(a, node, discs, tree, physics);
        else
            for (int q = 0; q < 4; q++)
                stack[pending_count++] = child_cell(cell, node.first_child, q);
    }
}

__global__ void sum_forces(Discs discs, Quadtree tree, Physics physics)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= discs.count)
        return;
    push_pairs(i, discs, tree, physics);
}

__global__ void move_discs(Discs discs, Physics physics)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < discs.count)
        move_disc(discs, i, physics);
}

void step_discs(Discs discs, Quadtree tree, Physics physics)
{
    if (discs.count == 0)
        return;
    int block_count = (discs.count + BLOCK_SIZE - 1) / BLOCK_SIZE;
    CUDA_CHECK(cudaMemset(discs.forces, 0, discs.count * sizeof(Vec2)));
    sum_forces<<<block_count, BLOCK_SIZE>>>(discs, tree, physics);
    CUDA_CHECK(cudaGetLastError());
    move_discs<<<block_count, BLOCK_SIZE>>>(discs, physics);
    CUDA_CHECK(cudaGetLastError());
}
