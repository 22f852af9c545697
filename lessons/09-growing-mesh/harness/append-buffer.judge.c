#include <stdio.h>

#include "case_meshes.h"
#include "mesh_verdict.h"
#include "original.h"

static void add_bud_case(suite *s, Shape shape, float share, int spare_vertices,
                         int spare_triangles)
{
    char detail[80];
    snprintf(detail, sizeof detail, ", with room for %d and %d more", spare_vertices,
             spare_triangles);
    trial *t = add_case(s, shape, detail);
    Mesh mesh = given_mesh(t, 0, 0);
    float *areas = trial_scratch(t, mesh.triangle_count, sizeof(float));
    for (int i = 0; i < mesh.triangle_count; i++)
        areas[i] = face_area(mesh.vertices, mesh.triangles[i]);
    trial_set_float(t, "max_area", limit_between(areas, mesh.triangle_count, share));
    trial_set_int(t, "vertex_capacity", mesh.vertex_count + spare_vertices);
    trial_set_int(t, "triangle_capacity", mesh.triangle_count + spare_triangles);
}

void judge_prepare(suite *s)
{
    // Either array may be the one that fills, and one spare triangle is of no use to a bud.
    static const struct {
        Shape shape;
        float share; // Of the triangles that are large.
        int spare_vertices, spare_triangles;
    } cases[] = {
        {{0, 1, 0}, 1, 1, 2},
        {{0, 0, 0}, 1, 0, 0},
        {{0, 1, 0}, 1, 0, 2},
        {{0, 1, 0}, 1, 1, 1},
        {{1, 3, 0}, 0, 6, 12},
        {{1, 3, 0}, 1, 6, 12},
        {{1, 3, 0}, 1, 5, 12},
        {{1, 3, 0}, 1, 6, 7},
        {{3, 5, 14}, 0.5f, 40, 80},
        {{1, 17, 14}, 1, 33, 66},
        {{7, 9, 0}, 0.5f, 0, 0},
        {{5, 13, 0}, 1, 129, 300},
        {{8, 16, 0}, 0.8f, 300, 255},
        {{43, 47, 6}, 0.4f, 2000, 4000},
        {{43, 47, 6}, 0.6f, 1500, 3100},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++)
        add_bud_case(s, cases[k].shape, cases[k].share, cases[k].spare_vertices,
                     cases[k].spare_triangles);
}

static Mesh given_with_room(trial *t)
{
    return given_mesh(t, trial_int(t, "vertex_capacity") - trial_int(t, "vertex_count"),
                      trial_int(t, "triangle_capacity") - trial_int(t, "triangle_count"));
}

static bool judge_numbers(trial *t)
{
    Mesh want = given_with_room(t);
    int refused_count = bud_triangles_on_cpu(&want, trial_float(t, "max_area"));
    int bud_count = want.vertex_count - trial_int(t, "vertex_count");
    int returned = trial_result_int(t, "refused_count");
    if (judge_count(t, "vertex_count", want.vertex_count) &&
        judge_count(t, "triangle_count", want.triangle_count) &&
        (returned == refused_count ||
         judge_fail(t, "bud_triangles should return %d, but returned %d", refused_count, returned)))
        return true;
    judge_advise(t, "Large triangles: %d. With room to bud: %d. With none: %d.",
                 bud_count + refused_count, bud_count, refused_count);
    return false;
}

/* Any of the large triangles may have won the room. The new vertices tell which did. */
static void judge_buds(trial *t, Mesh got)
{
    Mesh want = given_with_room(t);
    int old_count = want.vertex_count, large_count = 0;
    int *large = trial_scratch(t, want.triangle_count, sizeof(int));
    Vec3 *centres = trial_scratch(t, want.triangle_count, sizeof(Vec3));
    for (int i = 0; i < want.triangle_count; i++)
        if (face_area(want.vertices, want.triangles[i]) > trial_float(t, "max_area")) {
            large[large_count] = i;
            centres[large_count++] = face_centre(want.vertices, want.triangles[i]);
        }
    const int *centre_of = match_new_vertices(t, got, old_count, centres, large_count,
                                              "the centre of a large triangle");
    if (!centre_of)
        return;
    for (int v = old_count; v < got.vertex_count; v++)
        bud_one_on_cpu(&want, large[centre_of[v - old_count]]);
    judge_triangles_in_any_order(t, want, got);
}

void judge_trial(trial *t)
{
    Mesh given = given_mesh(t, 0, 0), got = returned_mesh(t);
    if (judge_numbers(t) && judge_well_formed(t, got) && judge_old_vertices_stay(t, given, got) &&
        judge_still_closed(t, given, got))
        judge_buds(t, got);
    show_small_mesh(t, given);
}
