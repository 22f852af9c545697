// Expect passed: one array of flags for both, scanned in place, and the tests made again.
#include "device_mesh.h"
#include "growth.h"
#include "primitives/primitives.h"

// Elements are numbered through the vertices and on into the triangles.
__device__ bool stays(Mesh mesh, int i, float ceiling)
{
    if (i < mesh.vertex_count)
        return mesh.vertices[i].y <= ceiling;
    const int *c = mesh.triangles[i - mesh.vertex_count].corner;
    return fmaxf(fmaxf(mesh.vertices[c[0]].y, mesh.vertices[c[1]].y), mesh.vertices[c[2]].y) <=
           ceiling;
}

__global__ void flag(int *place, Mesh mesh, int n, float ceiling)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        place[i] = stays(mesh, i, ceiling);
}

__global__ void compact(Mesh cut, Mesh mesh, const int *place, int n, float ceiling)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n || !stays(mesh, i, ceiling))
        return;
    if (i < mesh.vertex_count)
        cut.vertices[place[i]] = mesh.vertices[i];
    else
        for (int k = 0; k < 3; k++)
            cut.triangles[place[i]].corner[k] =
                place[mesh.triangles[i - mesh.vertex_count].corner[k]];
}

Mesh cut_mesh(Mesh mesh, float ceiling)
{
    int n = mesh.vertex_count + mesh.triangle_count;
    int *d_place = allocate_ints(n), *d_triangle_place = d_place + mesh.vertex_count;
    flag<<<n / 64 + 1, 64>>>(d_place, mesh, n, ceiling);
    Mesh cut = mesh_allocate(
        device_exclusive_scan(d_place, d_place, mesh.vertex_count),
        device_exclusive_scan(d_triangle_place, d_triangle_place, mesh.triangle_count));
    compact<<<n / 64 + 1, 64>>>(cut, mesh, d_place, n, ceiling);
    CUDA_CHECK(cudaFree(d_place));
    return cut;
}
