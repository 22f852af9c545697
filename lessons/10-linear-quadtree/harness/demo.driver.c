#include "discs.h"
#include "kit/driver.h"

void drive(driver *d)
{
    int n = driver_int(d, "n");
    int leaf_capacity = driver_int(d, "leaf_capacity");
    int max_depth = driver_int(d, "max_depth");
    int step_count = driver_int(d, "step_count");
    int node_limit = tree_node_limit(n, leaf_capacity);
    Point *d_points = driver_in_out(d, "points", ON_DEVICE);
    const Box *d_box = driver_input(d, "box", ON_DEVICE);
    unsigned *d_keys = driver_output(d, "keys", n, sizeof(unsigned), ON_DEVICE);
    int *d_order = driver_output(d, "order", n, sizeof(int), ON_DEVICE);
    Node *d_nodes = driver_output(d, "nodes", node_limit, sizeof(Node), ON_DEVICE);
    int *d_in_box = driver_output(d, "in_box", 1, sizeof(int), ON_DEVICE);
    Discs discs = {.positions = d_points, .count = n};
    Physics physics = {0};
    if (step_count > 0) {
        physics = *(const Physics *)driver_input(d, "physics", ON_HOST);
        discs.velocities = driver_workspace(d, "velocities", ON_DEVICE);
        discs.forces = driver_output(d, "forces", n, sizeof(Vec2), ON_DEVICE);
    }

    driver_begin(d, "call");
    Quadtree tree = {.d_nodes = d_nodes, .d_points = d_points, .d_order = d_order};
    int node_count = 0;
    for (int step = 0; step <= step_count; step++) {
        tree.square = make_sorted_keys(d_keys, d_order, d_points, n);
        node_count = build_tree(d_nodes, d_keys, n, leaf_capacity, max_depth);
        if (step < step_count) // The last tree is the one to show.
            step_discs(discs, tree, physics);
    }
    count_in_boxes(d_in_box, d_box, 1, tree);
    driver_end(d);

    driver_result_int(d, "node_count", node_count);
    driver_result(d, "square", &tree.square, 1, sizeof tree.square, ON_HOST);
}
