#include "discs.h"
#include "given_tree_driver.h"

void drive(driver *d)
{
    Physics physics = *(const Physics *)driver_input(d, "physics", ON_HOST);
    Discs discs = {.count = driver_int(d, "n")};
    discs.positions = driver_in_out(d, "positions", ON_DEVICE);
    discs.velocities = driver_in_out(d, "velocities", ON_DEVICE);
    discs.forces = driver_output(d, "forces", discs.count, sizeof(Vec2), ON_DEVICE);
    Quadtree tree = upload_given_tree(d, discs.positions);

    driver_begin(d, "call");
    step_discs(discs, tree, physics);
    driver_end(d);
}
