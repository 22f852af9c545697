/* The whole program of lesson 10: points to keys, keys to a tree, and box queries on the tree,
 * compared with a search of every point on the CPU. README.md has the command that builds it. */
#include <stdio.h>
#include <stdlib.h>

#include "cuda_check.h"
#include "points.h"
#include "quadtree.h"

enum { POINT_COUNT = 20000, BOX_COUNT = 200, LEAF_CAPACITY = 8, MAX_DEPTH = 12 };

static Point points[POINT_COUNT];
static Box boxes[BOX_COUNT];
static int counts[BOX_COUNT];

/* From 0 to 1, crowded towards 0. Steps of 1/200 put many points on each other and on edges. */
static float random_coordinate(void)
{
    return (float)(rand() % 201 * (rand() % 201) / 200) / 200;
}

static void make_points_and_boxes(void)
{
    for (int i = 0; i < POINT_COUNT; i++)
        points[i] = {random_coordinate(), random_coordinate()};
    for (int b = 0; b < BOX_COUNT; b++) {
        Point corner = {random_coordinate(), random_coordinate()};
        boxes[b] = {corner.x, corner.y, corner.x + random_coordinate(),
                    corner.y + random_coordinate()};
    }
}

static void query_on_device(Quadtree tree)
{
    Box *d_boxes;
    int *d_counts;
    CUDA_CHECK(cudaMalloc(&d_boxes, sizeof boxes));
    CUDA_CHECK(cudaMalloc(&d_counts, sizeof counts));
    CUDA_CHECK(cudaMemcpy(d_boxes, boxes, sizeof boxes, cudaMemcpyHostToDevice));
    count_in_boxes(d_counts, d_boxes, BOX_COUNT, tree);
    CUDA_CHECK(cudaMemcpy(counts, d_counts, sizeof counts, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_counts));
    CUDA_CHECK(cudaFree(d_boxes));
}

/* Fills counts, and returns how many nodes the tree had. */
static int build_and_query_on_device(void)
{
    Point *d_points;
    unsigned *d_keys;
    int *d_order;
    Node *d_nodes;
    int node_limit = tree_node_limit(POINT_COUNT, LEAF_CAPACITY);
    CUDA_CHECK(cudaMalloc(&d_points, sizeof points));
    CUDA_CHECK(cudaMalloc(&d_keys, POINT_COUNT * sizeof(unsigned)));
    CUDA_CHECK(cudaMalloc(&d_order, POINT_COUNT * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&d_nodes, node_limit * sizeof(Node)));
    CUDA_CHECK(cudaMemcpy(d_points, points, sizeof points, cudaMemcpyHostToDevice));

    Square square = make_sorted_keys(d_keys, d_order, d_points, POINT_COUNT);
    int node_count = build_tree(d_nodes, d_keys, POINT_COUNT, LEAF_CAPACITY, MAX_DEPTH);
    query_on_device({square, d_nodes, d_points, d_order});

    CUDA_CHECK(cudaFree(d_nodes));
    CUDA_CHECK(cudaFree(d_order));
    CUDA_CHECK(cudaFree(d_keys));
    CUDA_CHECK(cudaFree(d_points));
    return node_count;
}

int main(void)
{
    make_points_and_boxes();
    int node_count = build_and_query_on_device();

    int right_count = 0;
    for (int b = 0; b < BOX_COUNT; b++)
        right_count += counts[b] == count_in_box_on_cpu(points, POINT_COUNT, boxes[b]);
    printf("%d points in %d nodes; %d of %d box queries agree with the CPU\n", POINT_COUNT,
           node_count, right_count, BOX_COUNT);
    return right_count == BOX_COUNT ? EXIT_SUCCESS : EXIT_FAILURE;
}
