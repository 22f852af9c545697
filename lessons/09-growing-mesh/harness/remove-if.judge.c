#include "case_meshes.h"
#include "mesh_verdict.h"
#include "original.h"

void judge_prepare(suite *s)
{
    add_ceiling_cases(s);
}

void judge_trial(trial *t)
{
    Mesh want = given_mesh(t, 0, 0);
    cut_triangles_on_cpu(&want, trial_float(t, "ceiling"));
    if (judge_count(t, "triangle_count", want.triangle_count) && !judge_triangles_in_order(t, want))
        judge_advise(t, "The triangles that stay keep their order, at the start of the array.");
    show_small_cut(t, given_mesh(t, 0, 0), trial_float(t, "ceiling"));
}
