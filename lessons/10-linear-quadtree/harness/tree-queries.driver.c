#include "given_tree_driver.h"

void drive(driver *d)
{
    int query_count = driver_int(d, "query_count");
    Quadtree tree = upload_given_tree(d, driver_input(d, "points", ON_DEVICE));
    const Box *d_boxes = driver_input(d, "boxes", ON_DEVICE);
    int *d_in_boxes = driver_output(d, "in_boxes", query_count, sizeof(int), ON_DEVICE);
    driver_begin(d, "boxes");
    count_in_boxes(d_in_boxes, d_boxes, query_count, tree);
    driver_end(d);

    const Circle *d_circles = driver_input(d, "circles", ON_DEVICE);
    int *d_in_circles = driver_output(d, "in_circles", query_count, sizeof(int), ON_DEVICE);
    driver_begin(d, "circles");
    count_in_circles(d_in_circles, d_circles, query_count, tree);
    driver_end(d);
}
