/* The whole program of lesson 10: discs fall into a heap, with a new quadtree for every step. No
 * disc is fetched until the end, but every tree allocates scratch memory and copies its bounds and
 * counts to the host. fast-main.cu does neither. README.md has the command that builds it. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "cuda_check.h"
#include "heap.h"

/* All that stays on the device from step to step. */
typedef struct {
    Discs discs;
    unsigned *d_keys;
    int *d_order;
    Node *d_nodes;
} World;

static World upload_world(void)
{
    World w;
    w.discs.count = DISC_COUNT;
    CUDA_CHECK(cudaMalloc(&w.discs.positions, sizeof positions));
    CUDA_CHECK(cudaMalloc(&w.discs.velocities, sizeof velocities));
    CUDA_CHECK(cudaMalloc(&w.discs.forces, DISC_COUNT * sizeof(Vec2)));
    CUDA_CHECK(cudaMalloc(&w.d_keys, DISC_COUNT * sizeof(unsigned)));
    CUDA_CHECK(cudaMalloc(&w.d_order, DISC_COUNT * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&w.d_nodes, tree_node_limit(DISC_COUNT, LEAF_CAPACITY) * sizeof(Node)));
    CUDA_CHECK(cudaMemcpy(w.discs.positions, positions, sizeof positions, cudaMemcpyHostToDevice));
    CUDA_CHECK(
        cudaMemcpy(w.discs.velocities, velocities, sizeof velocities, cudaMemcpyHostToDevice));
    return w;
}

static void free_world(World w)
{
    CUDA_CHECK(cudaFree(w.d_nodes));
    CUDA_CHECK(cudaFree(w.d_order));
    CUDA_CHECK(cudaFree(w.d_keys));
    CUDA_CHECK(cudaFree(w.discs.forces));
    CUDA_CHECK(cudaFree(w.discs.velocities));
    CUDA_CHECK(cudaFree(w.discs.positions));
}

static Quadtree plant_tree(World w)
{
    Square square = make_sorted_keys(w.d_keys, w.d_order, w.discs.positions, w.discs.count);
    build_tree(w.d_nodes, w.d_keys, w.discs.count, LEAF_CAPACITY, MAX_DEPTH);
    return {square, w.d_nodes, w.discs.positions, w.d_order};
}

/* Counts, by a query, the discs that touch the floor. */
static int count_on_floor(Quadtree tree, Box floor_strip)
{
    Box *d_box;
    int *d_count, count;
    CUDA_CHECK(cudaMalloc(&d_box, sizeof floor_strip));
    CUDA_CHECK(cudaMalloc(&d_count, sizeof count));
    CUDA_CHECK(cudaMemcpy(d_box, &floor_strip, sizeof floor_strip, cudaMemcpyHostToDevice));
    count_in_boxes(d_count, d_box, 1, tree);
    CUDA_CHECK(cudaMemcpy(&count, d_count, sizeof count, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_count));
    CUDA_CHECK(cudaFree(d_box));
    return count;
}

int main(void)
{
    stack_discs();
    World w = upload_world();
    for (int step = 0; step < STEP_COUNT; step++)
        step_discs(w.discs, plant_tree(w), physics);

    static Point from_device[DISC_COUNT];
    Box floor_strip = {0, -1, physics.width, physics.radius};
    int floor_count = count_on_floor(plant_tree(w), floor_strip);
    CUDA_CHECK(
        cudaMemcpy(from_device, w.discs.positions, sizeof from_device, cudaMemcpyDeviceToHost));
    free_world(w);

    int right_count = count_agreeing(from_device);
    int floor_count_on_cpu = count_in_box_on_cpu(from_device, DISC_COUNT, floor_strip);
    printf("After %d steps, %d of %d discs agree with the CPU\n", STEP_COUNT, right_count,
           DISC_COUNT);
    printf("The tree finds %d on the floor, and the CPU %d\n", floor_count, floor_count_on_cpu);
    return right_count == DISC_COUNT && floor_count == floor_count_on_cpu ? EXIT_SUCCESS
                                                                          : EXIT_FAILURE;
}
