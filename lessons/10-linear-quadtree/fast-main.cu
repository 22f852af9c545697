/* main.cu after the two "go fast" exercises: between the upload and the end, nothing is allocated
 * or copied, and the host never waits. README.md has the command that builds it. */
#include <stdio.h>
#include <stdlib.h>

#include "cuda_check.h"
#include "device_tree.h"
#include "heap.h"

static Crowd allocate_crowd(int n)
{
    Crowd crowd;
    crowd.discs.count = n;
    CUDA_CHECK(cudaMalloc(&crowd.discs.positions, n * sizeof(Point)));
    CUDA_CHECK(cudaMalloc(&crowd.discs.velocities, n * sizeof(Vec2)));
    CUDA_CHECK(cudaMalloc(&crowd.discs.forces, n * sizeof(Vec2)));
    CUDA_CHECK(cudaMalloc(&crowd.names, n * sizeof(int)));
    return crowd;
}

static void free_crowd(Crowd crowd)
{
    CUDA_CHECK(cudaFree(crowd.names));
    CUDA_CHECK(cudaFree(crowd.discs.forces));
    CUDA_CHECK(cudaFree(crowd.discs.velocities));
    CUDA_CHECK(cudaFree(crowd.discs.positions));
}

static DeviceTree allocate_tree(int n)
{
    DeviceTree tree;
    tree.point_count = n;
    tree.leaf_capacity = LEAF_CAPACITY;
    tree.max_depth = MAX_DEPTH;
    CUDA_CHECK(cudaMalloc(&tree.d_square, sizeof(Square)));
    CUDA_CHECK(cudaMalloc(&tree.d_keys, n * sizeof(unsigned)));
    CUDA_CHECK(cudaMalloc(&tree.d_order, n * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&tree.d_nodes, tree_node_limit(n, LEAF_CAPACITY) * sizeof(Node)));
    CUDA_CHECK(cudaMalloc(&tree.d_node_count, sizeof(int)));
    return tree;
}

static void free_tree(DeviceTree tree)
{
    CUDA_CHECK(cudaFree(tree.d_node_count));
    CUDA_CHECK(cudaFree(tree.d_nodes));
    CUDA_CHECK(cudaFree(tree.d_order));
    CUDA_CHECK(cudaFree(tree.d_keys));
    CUDA_CHECK(cudaFree(tree.d_square));
}

static void upload_heap(Crowd crowd)
{
    static int names[DISC_COUNT];
    for (int i = 0; i < DISC_COUNT; i++)
        names[i] = i;
    Discs discs = crowd.discs;
    CUDA_CHECK(cudaMemcpy(discs.positions, positions, sizeof positions, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(discs.velocities, velocities, sizeof velocities, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(crowd.names, names, sizeof names, cudaMemcpyHostToDevice));
}

/* The discs have changed places, and their names say which is which. */
static void fetch_by_name(Point *by_name, Crowd crowd)
{
    static Point by_place[DISC_COUNT];
    static int names[DISC_COUNT];
    CUDA_CHECK(
        cudaMemcpy(by_place, crowd.discs.positions, sizeof by_place, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaMemcpy(names, crowd.names, sizeof names, cudaMemcpyDeviceToHost));
    for (int i = 0; i < DISC_COUNT; i++)
        if (names[i] >= 0 && names[i] < DISC_COUNT)
            by_name[names[i]] = by_place[i];
}

int main(void)
{
    Crowd crowd = allocate_crowd(DISC_COUNT), spare = allocate_crowd(DISC_COUNT);
    DeviceTree tree = allocate_tree(DISC_COUNT);
    TreeScratch *scratch = create_tree_scratch(DISC_COUNT, LEAF_CAPACITY, MAX_DEPTH);
    stack_discs();
    upload_heap(crowd);

    for (int step = 0; step < STEP_COUNT; step++) {
        rebuild_tree(tree, crowd.discs.positions, scratch);
        step_crowd(crowd, spare, tree, physics);
    }

    static Point from_device[DISC_COUNT];
    fetch_by_name(from_device, crowd);
    destroy_tree_scratch(scratch);
    free_tree(tree);
    free_crowd(spare);
    free_crowd(crowd);

    int right_count = count_agreeing(from_device);
    printf("After %d steps, %d of %d discs agree with the CPU\n", STEP_COUNT, right_count,
           DISC_COUNT);
    return right_count == DISC_COUNT ? EXIT_SUCCESS : EXIT_FAILURE;
}
