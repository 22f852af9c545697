// Expect race: the sums are atomic, but __syncthreads() does not wait for other blocks.
#include "device_mesh.h"
#include "growth.h"

__global__ void sum_normals_and_move(Mesh mesh, Vec3 *normals, float distance)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < mesh.triangle_count) {
        Triangle triangle = mesh.triangles[i];
        Vec3 normal = face_normal(mesh.vertices, triangle);
        for (int k = 0; k < 3; k++) {
            atomicAdd(&normals[triangle.corner[k]].x, normal.x);
            atomicAdd(&normals[triangle.corner[k]].y, normal.y);
            atomicAdd(&normals[triangle.corner[k]].z, normal.z);
        }
    }

    __syncthreads();

    if (i < mesh.vertex_count) {
        float length = sqrtf(vec3_dot(normals[i], normals[i]));
        if (length > 0)
            mesh.vertices[i] =
                vec3_add(mesh.vertices[i], vec3_scale(normals[i], distance / length));
    }
}

void inflate(Mesh mesh, float distance)
{
    Vec3 *d_normals;
    CUDA_CHECK(cudaMalloc(&d_normals, mesh.vertex_count * sizeof(Vec3)));
    CUDA_CHECK(cudaMemset(d_normals, 0, mesh.vertex_count * sizeof(Vec3)));

    int thread_count = max(mesh.vertex_count, mesh.triangle_count);
    sum_normals_and_move<<<blocks_for(thread_count), BLOCK_SIZE>>>(mesh, d_normals, distance);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaFree(d_normals));
}
