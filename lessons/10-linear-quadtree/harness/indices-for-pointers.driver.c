#include "kit/driver.h"
#include "listed_tree.h"

void drive(driver *d)
{
    int place_count = driver_int(d, "place_count");
    const ListedNode *list = driver_input(d, "tree", ON_HOST);
    PointerNode *root = tree_from_list(&list);
    const Point *d_places = driver_input(d, "places", ON_DEVICE);
    int *d_sizes = driver_output(d, "sizes", place_count, sizeof(int), ON_DEVICE);

    driver_begin(d, "call");
    find_leaf_sizes(d_sizes, d_places, place_count, root, driver_int(d, "node_count"));
    driver_end(d);
    free_tree(root);
}
