#include "kit/driver.h"
#include "points.h"
#include "quadtree.h"

void drive(driver *d)
{
    int n = driver_int(d, "n");
    int leaf_capacity = driver_int(d, "leaf_capacity");
    int max_depth = driver_int(d, "max_depth");
    int node_limit = tree_node_limit(n, leaf_capacity);
    const Point *d_points = driver_input(d, "points", ON_DEVICE);
    const Box *d_box = driver_input(d, "box", ON_DEVICE);
    unsigned *d_keys = driver_output(d, "keys", n, sizeof(unsigned), ON_DEVICE);
    int *d_order = driver_output(d, "order", n, sizeof(int), ON_DEVICE);
    Node *d_nodes = driver_output(d, "nodes", node_limit, sizeof(Node), ON_DEVICE);
    int *d_in_box = driver_output(d, "in_box", 1, sizeof(int), ON_DEVICE);

    driver_begin(d, "call");
    Square square = make_sorted_keys(d_keys, d_order, d_points, n);
    int node_count = build_tree(d_nodes, d_keys, n, leaf_capacity, max_depth);
    count_in_boxes(d_in_box, d_box, 1, (Quadtree){square, d_nodes, d_points, d_order});
    driver_end(d);

    driver_result_int(d, "node_count", node_count);
    driver_result(d, "square", &square, 1, sizeof square, ON_HOST);
}
