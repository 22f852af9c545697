/* The whole program of lesson 10: discs fall into a heap, with a new quadtree for every step and
 * nothing fetched until the end. README.md has the command that builds it. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "cuda_check.h"
#include "discs.h"

enum {
    COLUMNS = 40,
    DISC_COUNT = 15 * COLUMNS,
    STEP_COUNT = 40,
    LEAF_CAPACITY = 8,
    MAX_DEPTH = 12
};

static const Physics physics = {0.05f, 1, 20000, 60, 9.81f, 0.1f * COLUMNS + 0.05f, 0.002f};

static Point positions[DISC_COUNT];
static Vec2 velocities[DISC_COUNT];

/* All that stays on the device from step to step. */
typedef struct {
    Discs discs;
    unsigned *d_keys;
    int *d_order;
    Node *d_nodes;
} World;

static void stack_discs(void)
{
    for (int i = 0; i < DISC_COUNT; i++) {
        int row = i / COLUMNS;
        positions[i] = {0.05f + 0.1f * (i % COLUMNS) + 0.05f * (row % 2), 0.06f + 0.095f * row};
        velocities[i] = {(float)rand() / (float)RAND_MAX - 0.5f, -1};
    }
}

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

/* Runs the original from the same start. Returns how many discs end within a tenth of a radius of
 * where it puts them: collisions magnify any difference in rounding, so the run is kept short. */
static int count_agreeing(const Point *from_device)
{
    static Vec2 forces[DISC_COUNT];
    for (int step = 0; step < STEP_COUNT; step++)
        step_discs_on_cpu({positions, velocities, forces, DISC_COUNT}, physics);
    int count = 0;
    for (int i = 0; i < DISC_COUNT; i++)
        count += circle_holds({positions[i], physics.radius / 10}, from_device[i]);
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
