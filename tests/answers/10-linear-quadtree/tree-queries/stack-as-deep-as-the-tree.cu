// Expect out-of-bounds: each level leaves three cells waiting, not one.
#include "cells.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128, STACK_SIZE = KEY_LEVELS + 4 };

typedef struct {
    Box box;
    bool is_round;
    Circle circle;
} Region;

static __device__ int count_one_by_one(Quadtree tree, Node node, Region region)
{
    int count = 0;
    for (int i = 0; i < node.point_count; i++) {
        Point p = tree.d_points[tree.d_order[node.first_point + i]];
        count += region.is_round ? circle_holds(region.circle, p) : box_holds(region.box, p);
    }
    return count;
}

static __device__ int count_in_region(Quadtree tree, Region region)
{
    Range range = range_of(region.box, tree.square);
    Cell stack[STACK_SIZE];
    int pending_count = 0;
    stack[pending_count++] = root_cell();

    int count = 0;
    while (pending_count > 0) {
        Cell cell = stack[--pending_count];
        if (cell_is_outside(cell, range))
            continue;
        Node node = tree.d_nodes[cell.node];
        if (!region.is_round && cell_is_inside(cell, range))
            count += node.point_count;
        else if (node.first_child == NO_CHILDREN)
            count += count_one_by_one(tree, node, region);
        else
            for (int q = 0; q < 4; q++)
                stack[pending_count++] = child_cell(cell, node.first_child, q);
    }
    return count;
}

__global__ void answer_boxes(int *counts, const Box *boxes, int box_count, Quadtree tree)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < box_count)
        counts[i] = count_in_region(tree, {boxes[i], false, {}});
}

__global__ void answer_circles(int *counts, const Circle *circles, int circle_count, Quadtree tree)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < circle_count)
        counts[i] = count_in_region(tree, {box_round(circles[i]), true, circles[i]});
}

void count_in_boxes(int *d_counts, const Box *d_boxes, int box_count, Quadtree tree)
{
    if (box_count == 0)
        return;
    int block_count = (box_count + BLOCK_SIZE - 1) / BLOCK_SIZE;
    answer_boxes<<<block_count, BLOCK_SIZE>>>(d_counts, d_boxes, box_count, tree);
    CUDA_CHECK(cudaGetLastError());
}

void count_in_circles(int *d_counts, const Circle *d_circles, int circle_count, Quadtree tree)
{
    if (circle_count == 0)
        return;
    int block_count = (circle_count + BLOCK_SIZE - 1) / BLOCK_SIZE;
    answer_circles<<<block_count, BLOCK_SIZE>>>(d_counts, d_circles, circle_count, tree);
    CUDA_CHECK(cudaGetLastError());
}
