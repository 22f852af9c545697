/* Puts the tree of given_tree.h on the device. */
#pragma once
#include "kit/driver.h"
#include "points.h"

static inline Quadtree upload_given_tree(driver *d, const Point *d_points)
{
    Quadtree tree = {.d_points = d_points};
    tree.square = *(const Square *)driver_input(d, "square", ON_HOST);
    tree.d_nodes = driver_input(d, "nodes", ON_DEVICE);
    tree.d_order = driver_input(d, "order", ON_DEVICE);
    return tree;
}
