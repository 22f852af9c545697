/* Counts the points in a box by walking the tree, with a small stack in place of recursion. */
#include "cuda_check.h"
#include "points.h"

enum {
    BLOCK_SIZE = 128,
    STACK_SIZE = 3 * KEY_LEVELS + 1 // Each step down takes one node off and puts four on.
};

/* A node, and its cell in columns and rows of the smallest cells. */
typedef struct {
    int node;
    int column, row, side;
} Visit;

static __device__ int count_in_leaf(const Quadtree *tree, Node leaf, Box box)
{
    int count = 0;
    for (int i = 0; i < leaf.point_count; i++)
        count += box_holds(box, tree->d_points[tree->d_order[leaf.first_point + i]]);
    return count;
}

/* Cells are compared with the box on the grid that made the keys, so no rounding can lose a point.
 * The box's own columns and rows are only partly inside it, hence the strict comparisons. */
static __device__ int count_in_box(const Quadtree *tree, Box box)
{
    Square square = tree->square;
    int left = grid_index(box.x0, square.x0, square.side);
    int right = grid_index(box.x1, square.x0, square.side);
    int bottom = grid_index(box.y0, square.y0, square.side);
    int top = grid_index(box.y1, square.y0, square.side);

    Visit stack[STACK_SIZE];
    stack[0] = {0, 0, 0, GRID_SIDE};
    int count = 0;
    for (int pending = 1; pending > 0;) {
        Visit v = stack[--pending];
        int last_column = v.column + v.side - 1;
        int last_row = v.row + v.side - 1;
        if (last_column < left || v.column > right || last_row < bottom || v.row > top)
            continue;

        Node node = tree->d_nodes[v.node];
        int half = v.side / 2;
        if (left < v.column && last_column < right && bottom < v.row && last_row < top)
            count += node.point_count;
        else if (node.first_child == NO_CHILDREN || half == 0)
            count += count_in_leaf(tree, node, box);
        else
            for (int q = 0; q < 4; q++)
                stack[pending++] = {node.first_child + q, v.column + q % 2 * half,
                                    v.row + q / 2 * half, half};
    }
    return count;
}

/* Thread i answers box i. */
__global__ void answer_boxes(int *counts, const Box *boxes, int box_count, Quadtree tree)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < box_count)
        counts[i] = count_in_box(&tree, boxes[i]);
}

void count_in_boxes(int *d_counts, const Box *d_boxes, int box_count, Quadtree tree)
{
    int block_count = (box_count + BLOCK_SIZE - 1) / BLOCK_SIZE;
    answer_boxes<<<block_count, BLOCK_SIZE>>>(d_counts, d_boxes, box_count, tree);
    CUDA_CHECK(cudaGetLastError());
}
