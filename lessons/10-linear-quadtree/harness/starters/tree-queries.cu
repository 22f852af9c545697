/* These counts are right, but each query tests every point: the tree might as well not be there.
 * Read tree-queries.md first.
 *
 * Check with:  warpup check 10-linear-quadtree/tree-queries */
#include "cells.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128 };

/* A box; or, if is_round, a circle and the box round it. */
typedef struct {
    Box box;
    bool is_round;
    Circle circle;
} Region;

/* Tests each of a node's points. */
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
    // TODO: Walk down from root_cell(), with a loop and a stack of cells that are still to visit.
    //       Leave out the cells that the region cannot reach. cells.h has the geometry.
    return count_one_by_one(tree, tree.d_nodes[0], region);
}

/* Thread i answers box i. */
__global__ void answer_boxes(int *counts, const Box *boxes, int box_count, Quadtree tree)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < box_count)
        counts[i] = count_in_region(tree, {boxes[i], false, {}});
}

/* Thread i answers circle i. */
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
