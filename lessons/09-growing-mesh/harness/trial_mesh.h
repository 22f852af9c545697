/* A trial's meshes, as judges and the demo see them: the one given, and the one that came back. */
#pragma once
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "kit/trial.h"
#include "sides.h"

/* Makes the trial's input mesh, for the caller to fill. */
static inline Mesh add_mesh(trial *t, int vertex_count, int triangle_count)
{
    trial_set_int(t, "vertex_count", vertex_count);
    trial_set_int(t, "triangle_count", triangle_count);
    Mesh mesh = {NULL, NULL, vertex_count, triangle_count, vertex_count, triangle_count};
    mesh.vertices = trial_add_array(t, "mesh.vertices", vertex_count, sizeof(Vec3));
    mesh.triangles = trial_add_array(t, "mesh.triangles", triangle_count, sizeof(Triangle));
    return mesh;
}

/* A copy of the input mesh with so much spare capacity. It lasts as long as the trial. */
static inline Mesh given_mesh(trial *t, int spare_vertices, int spare_triangles)
{
    Mesh mesh = {.vertex_count = trial_int(t, "vertex_count"),
                 .triangle_count = trial_int(t, "triangle_count")};
    mesh.vertex_capacity = mesh.vertex_count + spare_vertices;
    mesh.triangle_capacity = mesh.triangle_count + spare_triangles;
    mesh.vertices = memcpy(trial_scratch(t, mesh.vertex_capacity, sizeof(Vec3)),
                           trial_array(t, "mesh.vertices"), mesh.vertex_count * sizeof(Vec3));
    mesh.triangles =
        memcpy(trial_scratch(t, mesh.triangle_capacity, sizeof(Triangle)),
               trial_array(t, "mesh.triangles"), mesh.triangle_count * sizeof(Triangle));
    return mesh;
}

/* What send_mesh() sent. Follow no corner of it until mesh_fault() has found nothing. */
static inline Mesh returned_mesh(trial *t)
{
    Mesh mesh = {.vertex_count = (int)trial_result_count(t, "vertices", sizeof(Vec3)),
                 .triangle_count = (int)trial_result_count(t, "triangles", sizeof(Triangle))};
    mesh.vertices = (Vec3 *)trial_result(t, "vertices", mesh.vertex_count, sizeof(Vec3));
    mesh.triangles =
        (Triangle *)trial_result(t, "triangles", mesh.triangle_count, sizeof(Triangle));
    return mesh;
}

/* Returns NULL if every vertex is a point and every corner a vertex. Otherwise says which is not,
 * in a string that the caller frees. */
static inline char *mesh_fault(Mesh mesh)
{
    for (int v = 0; v < mesh.vertex_count; v++) {
        Vec3 p = mesh.vertices[v];
        if (!isfinite(p.x) || !isfinite(p.y) || !isfinite(p.z))
            return text_format("vertex %d of %d was never written, or is not finite", v,
                               mesh.vertex_count);
    }
    for (int side = 0; side < 3 * mesh.triangle_count; side++) {
        int v = side_start(mesh, side);
        if (v < 0)
            return text_format("triangle %d of %d was never written, or has a negative corner",
                               side / 3, mesh.triangle_count);
        if (v >= mesh.vertex_count)
            return text_format("triangle %d names vertex %d, but vertex_count is %d", side / 3, v,
                               mesh.vertex_count);
    }
    return NULL;
}

/* The edges along which more sides run one way than the other. A closed mesh has none. */
typedef struct {
    int count;
    int a, b; // The ends of the first.
} OpenEdges;

static inline int compare_keys(const void *a, const void *b)
{
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static inline OpenEdges open_edges_of(trial *t, Mesh mesh)
{
    // A key is the lower vertex, the higher, and in its last bit the direction.
    int n = 0;
    uint64_t *keys = trial_scratch(t, 3 * mesh.triangle_count, sizeof *keys);
    for (int side = 0; side < 3 * mesh.triangle_count; side++) {
        uint64_t a = side_start(mesh, side), b = side_end(mesh, side);
        if (a != b)
            keys[n++] = a < b ? a << 32 | b << 1 : b << 32 | a << 1 | 1;
    }
    qsort(keys, n, sizeof *keys, compare_keys);

    OpenEdges open = {0};
    for (int i = 0, balance = 0; i < n; i++) {
        balance += keys[i] & 1 ? 1 : -1;
        if (i + 1 < n && keys[i + 1] >> 1 == keys[i] >> 1)
            continue;
        if (balance != 0 && open.count++ == 0) {
            open.a = (int)(keys[i] >> 32);
            open.b = (int)((uint32_t)keys[i] >> 1);
        }
        balance = 0;
    }
    return open;
}
