#include "driver_mesh.h"
#include "growth.h"

void drive(driver *d)
{
    Mesh mesh = read_only_mesh(d, ON_DEVICE);

    driver_begin(d, "call");
    end_with_new_mesh(d, cut_mesh(mesh, driver_float(d, "ceiling")));
}
