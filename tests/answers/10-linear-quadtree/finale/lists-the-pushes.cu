// Expect passed: count the contacts, scan, list the pushes, and sum each run.
#include "cells.h"
#include "cuda_check.h"
#include "discs.h"
#include "primitives/primitives.h"

enum { BLOCK_SIZE = 128, STACK_SIZE = 3 * KEY_LEVELS + 1 };

static __device__ int add_pushes(Vec2 *list, int count, int a, Node node, Discs discs,
                                 Quadtree tree, Physics physics)
{
    Circle reach = reach_of(discs.positions[a], physics);
    for (int i = 0; i < node.point_count; i++) {
        int b = tree.d_order[node.first_point + i];
        if (b == a || !circle_holds(reach, discs.positions[b]))
            continue;
        if (list)
            list[count] = contact_force(discs, a, b, physics);
        count++;
    }
    return count;
}

static __device__ int list_pushes(Vec2 *list, int a, Discs discs, Quadtree tree, Physics physics)
{
    Range range = range_of(box_round(reach_of(discs.positions[a], physics)), tree.square);
    Cell stack[STACK_SIZE];
    int pending_count = 0;
    stack[pending_count++] = root_cell();

    int count = 0;
    while (pending_count > 0) {
        Cell cell = stack[--pending_count];
        if (cell_is_outside(cell, range))
            continue;
        Node node = tree.d_nodes[cell.node];
        if (node.first_child == NO_CHILDREN)
            count = add_pushes(list, count, a, node, discs, tree, physics);
        else
            for (int q = 0; q < 4; q++)
                stack[pending_count++] = child_cell(cell, node.first_child, q);
    }
    return count;
}

__global__ void find_pushes(Vec2 *pushes, int *first, Discs discs, Quadtree tree, Physics physics)
{
    int a = blockIdx.x * blockDim.x + threadIdx.x;
    if (a < discs.count && pushes)
        list_pushes(pushes + first[a], a, discs, tree, physics);
    else if (a < discs.count)
        first[a] = list_pushes(NULL, a, discs, tree, physics);
}

__global__ void sum_and_move(Discs discs, const Vec2 *pushes, const int *first, Physics physics)
{
    int a = blockIdx.x * blockDim.x + threadIdx.x;
    if (a >= discs.count)
        return;
    Vec2 sum = {0, 0};
    for (int i = first[a]; i < first[a + 1]; i++)
        sum = {sum.x + pushes[i].x, sum.y + pushes[i].y};
    discs.forces[a] = sum;
    move_disc(discs, a, physics);
}

void step_discs(Discs discs, Quadtree tree, Physics physics)
{
    int block_count = discs.count / BLOCK_SIZE + 1;
    int *d_first;
    Vec2 *d_pushes;
    CUDA_CHECK(cudaMalloc(&d_first, (discs.count + 1) * sizeof(int)));
    CUDA_CHECK(cudaMemset(d_first, 0, (discs.count + 1) * sizeof(int)));
    find_pushes<<<block_count, BLOCK_SIZE>>>(NULL, d_first, discs, tree, physics);
    int push_count = device_exclusive_scan(d_first, d_first, discs.count + 1);
    CUDA_CHECK(cudaMalloc(&d_pushes, (push_count + 1) * sizeof(Vec2)));
    find_pushes<<<block_count, BLOCK_SIZE>>>(d_pushes, d_first, discs, tree, physics);
    sum_and_move<<<block_count, BLOCK_SIZE>>>(discs, d_pushes, d_first, physics);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaFree(d_pushes));
    CUDA_CHECK(cudaFree(d_first));
}
