// Expect passed: grid-stride loops, a thread for each corner, and rsqrtf.
#include "device_mesh.h"
#include "growth.h"

__global__ void scatter(Mesh mesh, float *sums)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < 3 * mesh.triangle_count;
         i += gridDim.x * blockDim.x) {
        Vec3 normal = face_normal(mesh.vertices, mesh.triangles[i / 3]);
        float *sum = &sums[3 * mesh.triangles[i / 3].corner[i % 3]];
        atomicAdd(sum, normal.x);
        atomicAdd(sum + 1, normal.y);
        atomicAdd(sum + 2, normal.z);
    }
}

__global__ void push(Mesh mesh, const Vec3 *sums, float distance)
{
    for (int v = blockIdx.x * blockDim.x + threadIdx.x; v < mesh.vertex_count;
         v += gridDim.x * blockDim.x) {
        float squared = vec3_dot(sums[v], sums[v]);
        float factor = squared > 0 ? distance * rsqrtf(squared) : 0;
        mesh.vertices[v] = vec3_add(mesh.vertices[v], vec3_scale(sums[v], factor));
    }
}

void inflate(Mesh mesh, float distance)
{
    float *d_sums;
    CUDA_CHECK(cudaMalloc(&d_sums, mesh.vertex_count * sizeof(Vec3)));
    CUDA_CHECK(cudaMemset(d_sums, 0, mesh.vertex_count * sizeof(Vec3)));
    scatter<<<5, 96>>>(mesh, d_sums);
    push<<<3, 64>>>(mesh, (const Vec3 *)d_sums, distance);
    CUDA_CHECK(cudaFree(d_sums));
}
