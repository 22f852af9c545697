// Expect over-budget: every vertex reads every triangle.
// Says: load requests
#include "device_mesh.h"
#include "growth.h"

__global__ void sum_normals(Mesh mesh, Vec3 *normals)
{
    int v = blockIdx.x * blockDim.x + threadIdx.x;
    for (int t = 0; v < mesh.vertex_count && t < mesh.triangle_count; t++) {
        Triangle triangle = mesh.triangles[t];
        if (triangle.corner[0] == v || triangle.corner[1] == v || triangle.corner[2] == v)
            normals[v] = vec3_add(normals[v], face_normal(mesh.vertices, triangle));
    }
}

__global__ void move_vertices(Mesh mesh, const Vec3 *normals, float distance)
{
    int v = blockIdx.x * blockDim.x + threadIdx.x;
    if (v >= mesh.vertex_count)
        return;

    float length = sqrtf(vec3_dot(normals[v], normals[v]));
    if (length > 0)
        mesh.vertices[v] = vec3_add(mesh.vertices[v], vec3_scale(normals[v], distance / length));
}

void inflate(Mesh mesh, float distance)
{
    Vec3 *d_normals;
    CUDA_CHECK(cudaMalloc(&d_normals, mesh.vertex_count * sizeof(Vec3)));
    CUDA_CHECK(cudaMemset(d_normals, 0, mesh.vertex_count * sizeof(Vec3)));

    sum_normals<<<blocks_for(mesh.vertex_count), BLOCK_SIZE>>>(mesh, d_normals);
    CUDA_CHECK(cudaGetLastError());
    move_vertices<<<blocks_for(mesh.vertex_count), BLOCK_SIZE>>>(mesh, d_normals, distance);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaFree(d_normals));
}
