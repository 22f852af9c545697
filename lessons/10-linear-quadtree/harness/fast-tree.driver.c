#include "device_tree.h"
#include "kit/driver.h"

void drive(driver *d)
{
    int n = driver_int(d, "n");
    DeviceTree tree = {.point_count = n,
                       .leaf_capacity = driver_int(d, "leaf_capacity"),
                       .max_depth = driver_int(d, "max_depth")};
    int node_limit = tree_node_limit(n, tree.leaf_capacity);
    tree.d_square = driver_output(d, "square", 1, sizeof(Square), ON_DEVICE);
    tree.d_keys = driver_output(d, "keys", n, sizeof(unsigned), ON_DEVICE);
    tree.d_order = driver_output(d, "order", n, sizeof(int), ON_DEVICE);
    tree.d_nodes = driver_output(d, "nodes", node_limit, sizeof(Node), ON_DEVICE);
    tree.d_node_count = driver_output(d, "node_count", 1, sizeof(int), ON_DEVICE);

    // Some cases count a first rebuild and others a second, so neither may allocate.
    TreeScratch *scratch = create_tree_scratch(n, tree.leaf_capacity, tree.max_depth);
    if (driver_int(d, "is_second"))
        rebuild_tree(tree, driver_workspace(d, "earlier_points", ON_DEVICE), scratch);
    const Point *d_points = driver_input(d, "points", ON_DEVICE);

    driver_begin(d, "call");
    rebuild_tree(tree, d_points, scratch);
    driver_end(d);
    destroy_tree_scratch(scratch);
}
