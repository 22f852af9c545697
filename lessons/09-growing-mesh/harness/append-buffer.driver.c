#include "driver_mesh.h"
#include "growth.h"

void drive(driver *d)
{
    Mesh given = {.vertex_capacity = driver_int(d, "vertex_capacity"),
                  .triangle_capacity = driver_int(d, "triangle_capacity")};
    given.vertices = driver_output(d, "vertices", given.vertex_capacity, sizeof(Vec3), ON_DEVICE);
    given.triangles =
        driver_output(d, "triangles", given.triangle_capacity, sizeof(Triangle), ON_DEVICE);
    mesh_copy(&given, read_only_mesh(d, ON_HOST), cudaMemcpyHostToDevice);
    Mesh mesh = given;

    driver_begin(d, "call");
    int refused_count = bud_triangles(&mesh, driver_float(d, "max_area"));
    driver_end(d);

    // Only the counts are the student's to change.
    given.vertex_count = mesh.vertex_count;
    given.triangle_count = mesh.triangle_count;
    send_mesh(d, given);
    driver_result_int(d, "refused_count", refused_count);
}
