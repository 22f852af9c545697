#include "case_meshes.h"
#include "mesh_verdict.h"
#include "original.h"

/* Its normals are tiny, and are not zero. */
static void add_small_case(suite *s)
{
    trial *t = suite_add(s, "1 triangle a ten-thousandth across");
    Mesh mesh = add_mesh(t, 3, 1);
    memcpy(mesh.vertices, (Vec3[]){{0, 0, 0}, {1e-4f, 0, 0}, {0, 1e-4f, 0}}, 3 * sizeof(Vec3));
    mesh.triangles[0] = triangle_of(0, 1, 2);
    trial_set_float(t, "distance", 0.25f);
}

void judge_prepare(suite *s)
{
    for (size_t k = 0; k < COUNT_OF(shapes); k++) {
        if (k == 4)
            add_small_case(s);
        trial *t = add_case(s, shapes[k], "");
        trial_set_float(t, "distance", trial_random_between(t, 0.1f, 0.3f));
    }
}

void judge_trial(trial *t)
{
    Mesh want = given_mesh(t, 0, 0);
    inflate_on_cpu(want, trial_float(t, "distance"));
    // The normals may be added in any order, and each order rounds differently.
    judge_floats(t,
                 &(comparison){"mesh.vertices", want.vertices, want.vertex_count, .fields = "x y z",
                               .absolute = 2e-5, .before = trial_array(t, "mesh.vertices")});
    show_small_mesh(t, want);
}
