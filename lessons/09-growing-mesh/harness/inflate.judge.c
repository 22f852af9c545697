#include "case_meshes.h"
#include "mesh_verdict.h"
#include "original.h"

void judge_prepare(suite *s)
{
    for (size_t k = 0; k < COUNT_OF(shapes); k++) {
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
