// Expect wrong-result: the triangles are compacted, but keep their old corners.
// Says: each corner needs the index
#include "device_mesh.h"
#include "growth.h"
#include "primitives/primitives.h"

__global__ void flag_vertices(int *keep_vertex, Mesh mesh, float ceiling)
{
    int v = blockIdx.x * blockDim.x + threadIdx.x;
    if (v >= mesh.vertex_count)
        return;
    keep_vertex[v] = mesh.vertices[v].y <= ceiling;
}

__global__ void flag_triangles(int *keep_triangle, Mesh mesh, const int *keep_vertex)
{
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    if (t >= mesh.triangle_count)
        return;
    const int *corner = mesh.triangles[t].corner;
    keep_triangle[t] = keep_vertex[corner[0]] && keep_vertex[corner[1]] && keep_vertex[corner[2]];
}

__global__ void compact_vertices(Mesh cut, Mesh mesh, const int *keep_vertex, const int *new_vertex)
{
    int v = blockIdx.x * blockDim.x + threadIdx.x;
    if (v >= mesh.vertex_count)
        return;
    if (keep_vertex[v])
        cut.vertices[new_vertex[v]] = mesh.vertices[v];
}

__global__ void compact_triangles(Mesh cut, Mesh mesh, const int *keep_triangle,
                                  const int *new_triangle, const int *new_vertex)
{
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    if (t >= mesh.triangle_count)
        return;
    const int *old = mesh.triangles[t].corner;
    if (keep_triangle[t])
        cut.triangles[new_triangle[t]] = triangle_of(old[0], old[1], old[2]);
}

Mesh cut_mesh(Mesh mesh, float ceiling)
{
    int vertex_blocks = blocks_for(mesh.vertex_count);
    int triangle_blocks = blocks_for(mesh.triangle_count);
    int *d_keep_vertex = allocate_ints(mesh.vertex_count);
    int *d_new_vertex = allocate_ints(mesh.vertex_count);
    int *d_keep_triangle = allocate_ints(mesh.triangle_count);
    int *d_new_triangle = allocate_ints(mesh.triangle_count);

    flag_vertices<<<vertex_blocks, BLOCK_SIZE>>>(d_keep_vertex, mesh, ceiling);
    CUDA_CHECK(cudaGetLastError());
    flag_triangles<<<triangle_blocks, BLOCK_SIZE>>>(d_keep_triangle, mesh, d_keep_vertex);
    CUDA_CHECK(cudaGetLastError());

    int vertex_count = device_exclusive_scan(d_new_vertex, d_keep_vertex, mesh.vertex_count);
    int triangle_count =
        device_exclusive_scan(d_new_triangle, d_keep_triangle, mesh.triangle_count);
    Mesh cut = mesh_allocate(vertex_count, triangle_count);

    compact_vertices<<<vertex_blocks, BLOCK_SIZE>>>(cut, mesh, d_keep_vertex, d_new_vertex);
    CUDA_CHECK(cudaGetLastError());
    compact_triangles<<<triangle_blocks, BLOCK_SIZE>>>(cut, mesh, d_keep_triangle, d_new_triangle,
                                                       d_new_vertex);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaFree(d_keep_vertex));
    CUDA_CHECK(cudaFree(d_new_vertex));
    CUDA_CHECK(cudaFree(d_keep_triangle));
    CUDA_CHECK(cudaFree(d_new_triangle));
    return cut;
}
