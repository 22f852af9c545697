/* Grows an octahedron on the GPU, buds it, and cuts off its top. After each step it compares the
 * mesh with what the CPU makes of the same input. README.md has the command that builds it. */
#include "device_mesh.h"
#include "growth.h"
#include "original.h"
#include "sides.h"

enum { STEP_COUNT = 4 };

static Mesh upload_octahedron(void)
{
    Vec3 vertices[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    Triangle triangles[] = {{{0, 2, 4}}, {{2, 1, 4}}, {{1, 3, 4}}, {{3, 0, 4}},
                            {{2, 0, 5}}, {{1, 2, 5}}, {{3, 1, 5}}, {{0, 3, 5}}};
    Mesh on_host = {vertices, triangles, 6, 8, 6, 8};
    Mesh mesh = mesh_allocate(6, 8);
    mesh_copy(&mesh, on_host, cudaMemcpyHostToDevice);
    return mesh;
}

/* The copy has room for every triangle to bud. */
static Mesh download(Mesh mesh)
{
    Mesh copy =
        mesh_allocate_on_cpu(mesh.vertex_count + mesh.triangle_count, 3 * mesh.triangle_count);
    mesh_copy(&copy, mesh, cudaMemcpyDeviceToHost);
    return copy;
}

/* The volume between the triangles and the origin, which does not depend on their order. */
static double volume_of(Mesh on_host)
{
    double volume = 0;
    for (int t = 0; t < on_host.triangle_count; t++) {
        Triangle triangle = on_host.triangles[t];
        Vec3 normal = face_normal(on_host.vertices, triangle);
        volume += vec3_dot(normal, on_host.vertices[triangle.corner[0]]) / 6;
    }
    return volume;
}

/* Ends the program unless the device's mesh is like `want`, which it frees. */
static void compare(const char *step, Mesh mesh, Mesh want)
{
    Mesh got = download(mesh);
    double volume = volume_of(got);
    printf("%-14s %5d vertices %5d triangles   volume %.4f\n", step, got.vertex_count,
           got.triangle_count, volume);
    if (got.vertex_count != want.vertex_count || got.triangle_count != want.triangle_count ||
        !(fabs(volume - volume_of(want)) <= 1e-4)) {
        fprintf(stderr, "The CPU has %d vertices, %d triangles and volume %.4f\n",
                want.vertex_count, want.triangle_count, volume_of(want));
        exit(EXIT_FAILURE);
    }
    mesh_free_on_cpu(got);
    mesh_free_on_cpu(want);
}

static void grow(Mesh *mesh, float distance, float max_length)
{
    Mesh on_host = download(*mesh);
    int *owner = (int *)malloc(3 * on_host.triangle_count * sizeof(int));
    if (!owner) {
        fprintf(stderr, "out of memory\n");
        exit(EXIT_FAILURE);
    }
    inflate_on_cpu(on_host, distance);
    find_owners_on_cpu(owner, on_host);
    Mesh want = split_long_edges_on_cpu(on_host, owner, max_length);
    free(owner);
    mesh_free_on_cpu(on_host);

    int *d_owner = allocate_ints(3 * mesh->triangle_count);
    inflate(*mesh, distance);
    find_owners(d_owner, *mesh);
    Mesh split = split_long_edges(*mesh, d_owner, max_length);
    CUDA_CHECK(cudaFree(d_owner));
    mesh_free(*mesh);
    *mesh = split;
    compare("grown", *mesh, want);
}

/* The device has no realloc: allocate, copy and free. */
static void make_room(Mesh *mesh, int bud_count)
{
    Mesh larger =
        mesh_allocate(mesh->vertex_count + bud_count, mesh->triangle_count + 2 * bud_count);
    mesh_copy(&larger, *mesh, cudaMemcpyDeviceToDevice);
    mesh_free(*mesh);
    *mesh = larger;
}

/* The mesh has no spare capacity, so the first try only finds out how much is missing. */
static void bud_with_retry(Mesh *mesh, float max_area)
{
    Mesh want = download(*mesh);
    bud_triangles_on_cpu(&want, max_area);

    int refused_count = bud_triangles(mesh, max_area);
    if (refused_count > 0) {
        printf("%d triangles found no room to bud\n", refused_count);
        make_room(mesh, refused_count);
        bud_triangles(mesh, max_area);
    }
    compare("budded", *mesh, want);
}

static void cut_both_ways(Mesh *mesh, float ceiling)
{
    Mesh on_host = download(*mesh);
    Mesh cut = cut_mesh(*mesh, ceiling);
    compare("cut_mesh", cut, cut_mesh_on_cpu(on_host, ceiling));
    mesh_free(cut);

    cut_triangles(mesh, ceiling);
    cut_triangles_on_cpu(&on_host, ceiling);
    compare("cut_triangles", *mesh, on_host);
}

int main(void)
{
    Mesh mesh = upload_octahedron();
    for (int step = 0; step < STEP_COUNT; step++)
        grow(&mesh, 0.1f, 0.25f);
    bud_with_retry(&mesh, 0.008f);
    cut_both_ways(&mesh, 0.5f);
    mesh_free(mesh);
    printf("Every step agrees with the CPU.\n");
    return 0;
}
