/* One step of the simulation, with the original's two loops folded into one kernel. Discs move
 * while others are still looking at them, and each looks at all the rest. Read finale.md first.
 *
 * Check with:  warpup check 10-linear-quadtree/finale */
#include "cells.h"
#include "cuda_check.h"
#include "discs.h"

enum { BLOCK_SIZE = 128 };

/* The sum of the pushes on disc a. */
static __device__ Vec2 total_force(int a, Discs discs, Quadtree tree, Physics physics)
{
    // TODO: Let the tree say which discs are near enough to be worth testing.
    Circle reach = reach_of(discs.positions[a], physics);
    Vec2 sum = {0, 0};
    for (int b = 0; b < discs.count; b++) {
        if (b == a || !circle_holds(reach, discs.positions[b]))
            continue;
        Vec2 push = contact_force(discs, a, b, physics);
        sum = {sum.x + push.x, sum.y + push.y};
    }
    return sum;
}

/* Thread i pushes disc i and moves it. */
__global__ void push_and_move(Discs discs, Quadtree tree, Physics physics)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= discs.count)
        return;
    discs.forces[i] = total_force(i, discs, tree, physics);
    // TODO: Who else may still need to know where this disc was?
    move_disc(discs, i, physics);
}

void step_discs(Discs discs, Quadtree tree, Physics physics)
{
    if (discs.count == 0)
        return;
    int block_count = (discs.count + BLOCK_SIZE - 1) / BLOCK_SIZE;
    push_and_move<<<block_count, BLOCK_SIZE>>>(discs, tree, physics);
    CUDA_CHECK(cudaGetLastError());
}
