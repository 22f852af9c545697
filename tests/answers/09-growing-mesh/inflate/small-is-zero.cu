// Expect wrong-result: in a small mesh every sum of normals is tiny.
#include "device_mesh.h"
#include "growth.h"

__global__ void sum_normals(Mesh mesh, Vec3 *normals)
{
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    if (t >= mesh.triangle_count)
        return;

    Triangle triangle = mesh.triangles[t];
    Vec3 normal = face_normal(mesh.vertices, triangle);
    for (int k = 0; k < 3; k++) {
        Vec3 *sum = &normals[triangle.corner[k]];
        atomicAdd(&sum->x, normal.x);
        atomicAdd(&sum->y, normal.y);
        atomicAdd(&sum->z, normal.z);
    }
}

__global__ void move_vertices(Mesh mesh, const Vec3 *normals, float distance)
{
    int v = blockIdx.x * blockDim.x + threadIdx.x;
    if (v >= mesh.vertex_count)
        return;

    float length = sqrtf(vec3_dot(normals[v], normals[v]));
    if (length > 1e-6f)
        mesh.vertices[v] = vec3_add(mesh.vertices[v], vec3_scale(normals[v], distance / length));
}

void inflate(Mesh mesh, float distance)
{
    Vec3 *d_normals;
    CUDA_CHECK(cudaMalloc(&d_normals, mesh.vertex_count * sizeof(Vec3)));
    CUDA_CHECK(cudaMemset(d_normals, 0, mesh.vertex_count * sizeof(Vec3)));

    sum_normals<<<blocks_for(mesh.triangle_count), BLOCK_SIZE>>>(mesh, d_normals);
    CUDA_CHECK(cudaGetLastError());
    move_vertices<<<blocks_for(mesh.vertex_count), BLOCK_SIZE>>>(mesh, d_normals, distance);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaFree(d_normals));
}
