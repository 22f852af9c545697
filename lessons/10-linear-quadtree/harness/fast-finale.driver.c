#include "cuda_check.h"
#include "device_tree.h"
#include "kit/driver.h"

/* Never written, so that the simulator sees it if the student's code reads before it writes. */
static void *allocate(int count, size_t element_bytes)
{
    void *d_array;
    CUDA_CHECK(cudaMalloc(&d_array, count * element_bytes));
    return d_array;
}

void drive(driver *d)
{
    int n = driver_int(d, "n");
    Physics physics = *(const Physics *)driver_input(d, "physics", ON_HOST);
    Crowd crowd = {.discs.count = n};
    crowd.discs.positions = driver_in_out(d, "positions", ON_DEVICE);
    crowd.discs.velocities = driver_in_out(d, "velocities", ON_DEVICE);
    crowd.discs.forces = driver_output(d, "forces", n, sizeof(Vec2), ON_DEVICE);
    crowd.names = driver_in_out(d, "names", ON_DEVICE);
    Crowd spare = {
        {allocate(n, sizeof(Point)), allocate(n, sizeof(Vec2)), allocate(n, sizeof(Vec2)), n},
        allocate(n, sizeof(int))};
    DeviceTree tree = {.point_count = n,
                       .leaf_capacity = driver_int(d, "leaf_capacity"),
                       .max_depth = driver_int(d, "max_depth")};
    tree.d_square = driver_input(d, "square", ON_DEVICE);
    tree.d_keys = driver_input(d, "keys", ON_DEVICE);
    tree.d_order = driver_input(d, "order", ON_DEVICE);
    tree.d_nodes = driver_input(d, "nodes", ON_DEVICE);
    tree.d_node_count = driver_input(d, "node_count", ON_DEVICE);

    driver_begin(d, "call");
    step_crowd(crowd, spare, tree, physics);
    driver_end(d);

    CUDA_CHECK(cudaFree(spare.names));
    CUDA_CHECK(cudaFree(spare.discs.forces));
    CUDA_CHECK(cudaFree(spare.discs.velocities));
    CUDA_CHECK(cudaFree(spare.discs.positions));
}
