#include "driver_mesh.h"
#include "growth.h"

void drive(driver *d)
{
    Vec3 *d_vertices = driver_input(d, "mesh.vertices", ON_DEVICE);
    Triangle *d_triangles = driver_workspace(d, "mesh.triangles", ON_DEVICE);
    Mesh mesh = mesh_in(d, d_vertices, d_triangles);
    int old_count = mesh.triangle_count;

    driver_begin(d, "call");
    cut_triangles(&mesh, driver_float(d, "ceiling"));
    driver_end(d);

    driver_result_int(d, "triangle_count", mesh.triangle_count);
    driver_result(d, "triangles", d_triangles, clamp_count(mesh.triangle_count, old_count),
                  sizeof(Triangle), ON_DEVICE);
}
