#include "kit/driver.h"
#include "quadtree.h"

void drive(driver *d)
{
    int n = driver_int(d, "n");
    int leaf_capacity = driver_int(d, "leaf_capacity");
    int max_depth = driver_int(d, "max_depth");
    int node_limit = tree_node_limit(n, leaf_capacity);
    const unsigned *d_keys = driver_input(d, "keys", ON_DEVICE);
    Node *d_nodes = driver_output(d, "nodes", node_limit, sizeof(Node), ON_DEVICE);

    driver_begin(d, "call");
    int node_count = build_tree(d_nodes, d_keys, n, leaf_capacity, max_depth);
    driver_end(d);
    driver_result_int(d, "node_count", node_count);
}
