/* Half-way to fast-finale.cu, for the benchmark: the discs are kept in the tree's order, but each
 * still walks with a stack. */
#include "cells.h"
#include "cuda_check.h"
#include "device_tree.h"

enum {
    BLOCK_SIZE = 128,
    STACK_SIZE = 3 * KEY_LEVELS + 1 // Each step down takes one cell off and puts four on.
};

/* Adds to sum the pushes on disc a from the discs of one node. */
static __device__ Vec2 add_pushes(Vec2 sum, int a, Node node, Discs discs, Physics physics)
{
    Circle reach = reach_of(discs.positions[a], physics);
    for (int i = 0; i < node.point_count; i++) {
        int b = node.first_point + i;
        if (b == a || !circle_holds(reach, discs.positions[b]))
            continue;
        Vec2 push = contact_force(discs, a, b, physics);
        sum = {sum.x + push.x, sum.y + push.y};
    }
    return sum;
}

/* The sum of the pushes on disc a. */
static __device__ Vec2 total_force(int a, Discs discs, DeviceTree tree, Physics physics)
{
    Range range = range_of(box_round(reach_of(discs.positions[a], physics)), *tree.d_square);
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
            sum = add_pushes(sum, a, node, discs, physics);
        else
            for (int q = 0; q < 4; q++)
                stack[pending_count++] = child_cell(cell, node.first_child, q);
    }
    return sum;
}

__global__ void gather_discs(Crowd sorted, Crowd crowd, const int *order)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= crowd.discs.count)
        return;
    int from = order[i];
    sorted.names[i] = crowd.names[from];
    sorted.discs.positions[i] = crowd.discs.positions[from];
    sorted.discs.velocities[i] = crowd.discs.velocities[from];
}

__global__ void walk_and_move(Crowd crowd, Crowd sorted, DeviceTree tree, Physics physics)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= crowd.discs.count)
        return;
    crowd.discs.forces[i] = total_force(i, sorted.discs, tree, physics);
    crowd.discs.positions[i] = sorted.discs.positions[i];
    crowd.discs.velocities[i] = sorted.discs.velocities[i];
    crowd.names[i] = sorted.names[i];
    move_disc(crowd.discs, i, physics);
}

void step_crowd(Crowd crowd, Crowd spare, DeviceTree tree, Physics physics)
{
    if (crowd.discs.count == 0)
        return;
    int block_count = (crowd.discs.count + BLOCK_SIZE - 1) / BLOCK_SIZE;
    gather_discs<<<block_count, BLOCK_SIZE>>>(spare, crowd, tree.d_order);
    CUDA_CHECK(cudaGetLastError());
    walk_and_move<<<block_count, BLOCK_SIZE>>>(crowd, spare, tree, physics);
    CUDA_CHECK(cudaGetLastError());
}
