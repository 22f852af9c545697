// Expect over-budget: the race is mended, but each disc still tests all the others.
// Says: every pair
#include "cells.h"
#include "cuda_check.h"
#include "discs.h"

enum { BLOCK_SIZE = 128 };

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
    return add_pushes({0, 0}, a, tree.d_nodes[0], discs, tree, physics);
}

__global__ void sum_forces(Discs discs, Quadtree tree, Physics physics)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= discs.count)
        return;
    int a = tree.d_order[i];
    discs.forces[a] = total_force(a, discs, tree, physics);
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
    sum_forces<<<block_count, BLOCK_SIZE>>>(discs, tree, physics);
    CUDA_CHECK(cudaGetLastError());
    move_discs<<<block_count, BLOCK_SIZE>>>(discs, physics);
    CUDA_CHECK(cudaGetLastError());
}
