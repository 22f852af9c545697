#include "original.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "fast_compact.h"
#include "sides.h"

static void *allocate_zeroed(int count, size_t element_bytes)
{
    void *block = calloc(count > 0 ? count : 1, element_bytes);
    if (!block) {
        fprintf(stderr, "out of memory for %d elements\n", count);
        exit(EXIT_FAILURE);
    }
    return block;
}

Mesh mesh_allocate_on_cpu(int vertex_capacity, int triangle_capacity)
{
    return (Mesh){.vertices = allocate_zeroed(vertex_capacity, sizeof(Vec3)),
                  .triangles = allocate_zeroed(triangle_capacity, sizeof(Triangle)),
                  .vertex_capacity = vertex_capacity,
                  .triangle_capacity = triangle_capacity};
}

void mesh_free_on_cpu(Mesh mesh)
{
    free(mesh.vertices);
    free(mesh.triangles);
}

void inflate_on_cpu(Mesh mesh, float distance)
{
    Vec3 *normals = allocate_zeroed(mesh.vertex_count, sizeof(Vec3));
    for (int t = 0; t < mesh.triangle_count; t++) {
        Vec3 normal = face_normal(mesh.vertices, mesh.triangles[t]);
        for (int k = 0; k < 3; k++) {
            int v = mesh.triangles[t].corner[k];
            normals[v] = vec3_add(normals[v], normal);
        }
    }
    for (int v = 0; v < mesh.vertex_count; v++) {
        float length = sqrtf(vec3_dot(normals[v], normals[v]));
        if (length > 0)
            mesh.vertices[v] =
                vec3_add(mesh.vertices[v], vec3_scale(normals[v], distance / length));
    }
    free(normals);
}

static bool reaches_above(const Vec3 *vertices, Triangle t, float ceiling)
{
    for (int k = 0; k < 3; k++)
        if (vertices[t.corner[k]].y > ceiling)
            return true;
    return false;
}

Mesh cut_mesh_on_cpu(Mesh mesh, float ceiling)
{
    Mesh cut = mesh_allocate_on_cpu(mesh.vertex_count, mesh.triangle_count);
    int *new_index = allocate_zeroed(mesh.vertex_count, sizeof(int));
    for (int v = 0; v < mesh.vertex_count; v++) {
        new_index[v] = cut.vertex_count;
        if (mesh.vertices[v].y <= ceiling)
            cut.vertices[cut.vertex_count++] = mesh.vertices[v];
    }
    for (int t = 0; t < mesh.triangle_count; t++) {
        const int *old = mesh.triangles[t].corner;
        if (!reaches_above(mesh.vertices, mesh.triangles[t], ceiling))
            cut.triangles[cut.triangle_count++] =
                triangle_of(new_index[old[0]], new_index[old[1]], new_index[old[2]]);
    }
    free(new_index);
    return cut;
}

void cut_triangles_on_cpu(Mesh *mesh, float ceiling)
{
    int kept_count = 0;
    for (int t = 0; t < mesh->triangle_count; t++)
        if (!reaches_above(mesh->vertices, mesh->triangles[t], ceiling))
            mesh->triangles[kept_count++] = mesh->triangles[t];
    mesh->triangle_count = kept_count;
}

void bud_one_on_cpu(Mesh *mesh, int t)
{
    Triangle old = mesh->triangles[t];
    int m = mesh->vertex_count++;
    mesh->vertices[m] = face_centre(mesh->vertices, old);
    mesh->triangles[t] = triangle_of(old.corner[0], old.corner[1], m);
    mesh->triangles[mesh->triangle_count++] = triangle_of(old.corner[1], old.corner[2], m);
    mesh->triangles[mesh->triangle_count++] = triangle_of(old.corner[2], old.corner[0], m);
}

int bud_triangles_on_cpu(Mesh *mesh, float max_area)
{
    int old_count = mesh->triangle_count, refused_count = 0;
    for (int t = 0; t < old_count; t++) {
        if (face_area(mesh->vertices, mesh->triangles[t]) <= max_area)
            continue;
        if (mesh->vertex_count + 1 <= mesh->vertex_capacity &&
            mesh->triangle_count + 2 <= mesh->triangle_capacity)
            bud_one_on_cpu(mesh, t);
        else
            refused_count++;
    }
    return refused_count;
}

/* Each vertex has a list of the owners of its edges to higher vertices. A link is a side + 1, so
 * that 0 can end a list. */
void find_owners_on_cpu(int *owner, Mesh mesh)
{
    int *first_link = allocate_zeroed(mesh.vertex_count, sizeof(int));
    int *next_link = allocate_zeroed(3 * mesh.triangle_count, sizeof(int));
    for (int side = 0; side < 3 * mesh.triangle_count; side++) {
        int a = side_start(mesh, side), b = side_end(mesh, side);
        int *link = &first_link[a < b ? a : b];
        while (*link && side_start(mesh, *link - 1) + side_end(mesh, *link - 1) != a + b)
            link = &next_link[*link - 1];
        if (!*link)
            *link = side + 1;
        owner[side] = *link - 1;
    }
    free(first_link);
    free(next_link);
}

Mesh split_long_edges_on_cpu(Mesh mesh, const int *owner, float max_length)
{
    int side_count = 3 * mesh.triangle_count;
    Mesh split = mesh_allocate_on_cpu(mesh.vertex_count + side_count, 4 * mesh.triangle_count);
    for (int v = 0; v < mesh.vertex_count; v++)
        split.vertices[split.vertex_count++] = mesh.vertices[v];

    int *midpoint = allocate_zeroed(side_count, sizeof(int));
    for (int side = 0; side < side_count; side++) {
        if (owner[side] != side) {
            midpoint[side] = midpoint[owner[side]]; // The loop has been there already.
        } else if (side_length(mesh, side) > max_length) {
            midpoint[side] = split.vertex_count++;
            split.vertices[midpoint[side]] = side_midpoint(mesh, side);
        } else {
            midpoint[side] = NO_MIDPOINT;
        }
    }
    for (int t = 0; t < mesh.triangle_count; t++)
        split.triangle_count += write_pieces(&split.triangles[split.triangle_count],
                                             mesh.triangles[t], &midpoint[3 * t]);
    free(midpoint);
    return split;
}

int keep_below_on_cpu(unsigned *kept, const unsigned *words, int n, unsigned limit)
{
    int count = 0;
    for (int i = 0; i < n; i++)
        if (words[i] < limit)
            kept[count++] = words[i];
    return count;
}
