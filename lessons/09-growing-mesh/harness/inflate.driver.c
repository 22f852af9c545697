#include "driver_mesh.h"
#include "growth.h"

void drive(driver *d)
{
    Vec3 *d_vertices = driver_in_out(d, "mesh.vertices", ON_DEVICE);
    Mesh mesh = mesh_in(d, d_vertices, driver_input(d, "mesh.triangles", ON_DEVICE));

    driver_begin(d, "call");
    inflate(mesh, driver_float(d, "distance"));
    driver_end(d);
}
