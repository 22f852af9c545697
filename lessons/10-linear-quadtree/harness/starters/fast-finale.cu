/* One step of the simulation: the solution of the finale, on a tree that stays on the device. */
#include "cells.h"
#include "cuda_check.h"
#include "device_tree.h"

enum {
    BLOCK_SIZE = 128,
    STACK_SIZE = 3 * KEY_LEVELS + 1 // Each step down takes one cell off and puts four on.
};

/* Adds to sum the pushes on disc a from the discs of one node. */
static __device__ Vec2 add_pushes(Vec2 sum, int a, Node node, Discs discs, DeviceTree tree,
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

/* The sum of the pushes on disc a.
 * TODO: The threads of a warp come to their leaves at different turns of this loop. Find a disc's
 *       nodes first, and search them afterwards. How few nodes can cover its reach? */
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
            sum = add_pushes(sum, a, node, discs, tree, physics);
        else
            for (int q = 0; q < 4; q++)
                stack[pending_count++] = child_cell(cell, node.first_child, q);
    }
    return sum;
}

/* Thread i owns the force on the disc of sorted key i. A warp's discs are then close together, and
 * its threads walk much the same nodes. */
__global__ void sum_forces(Discs discs, DeviceTree tree, Physics physics)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= discs.count)
        return;
    int a = tree.d_order[i];
    discs.forces[a] = total_force(a, discs, tree, physics);
}

/* Thread i moves disc i. */
__global__ void move_discs(Discs discs, Physics physics)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < discs.count)
        move_disc(discs, i, physics);
}

// TODO: Discs that are close together lie anywhere in the arrays. Bring them together first.
void step_crowd(Crowd crowd, Crowd spare, DeviceTree tree, Physics physics)
{
    Discs discs = crowd.discs;
    if (discs.count == 0)
        return;
    int block_count = (discs.count + BLOCK_SIZE - 1) / BLOCK_SIZE;
    sum_forces<<<block_count, BLOCK_SIZE>>>(discs, tree, physics);
    CUDA_CHECK(cudaGetLastError());
    // A launch of its own, so that no disc moves while another still reads where it was.
    move_discs<<<block_count, BLOCK_SIZE>>>(discs, physics);
    CUDA_CHECK(cudaGetLastError());
}
