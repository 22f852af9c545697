#include "driver_mesh.h"
#include "growth.h"

void drive(driver *d)
{
    Mesh mesh = read_only_mesh(d, ON_DEVICE);
    const int *d_owner = driver_input(d, "owner", ON_DEVICE);

    driver_begin(d, "call");
    end_with_new_mesh(d, split_long_edges(mesh, d_owner, driver_float(d, "max_length")));
}
