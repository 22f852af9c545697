/* Both loops of inflate_on_cpu() went into one kernel, with a barrier between them. It works on
 * a single triangle. Make it work on any mesh. Read inflate.md first.
 *
 * Check with:  warpup check 09-growing-mesh/inflate */
#include "device_mesh.h"
#include "growth.h"

/* Thread i is first triangle i, and then vertex i. */
__global__ void sum_normals_and_move(Mesh mesh, Vec3 *normals, float distance)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < mesh.triangle_count) {
        Triangle triangle = mesh.triangles[i];
        Vec3 normal = face_normal(mesh.vertices, triangle);
        // TODO: Several triangles meet at each corner. None of their normals may be lost.
        for (int k = 0; k < 3; k++)
            normals[triangle.corner[k]] = vec3_add(normals[triangle.corner[k]], normal);
    }

    // TODO: No vertex may move until every triangle is done, in whichever block it is.
    __syncthreads();

    if (i < mesh.vertex_count) {
        // TODO: A vertex that no triangle uses must stay where it is.
        float length = sqrtf(vec3_dot(normals[i], normals[i]));
        mesh.vertices[i] = vec3_add(mesh.vertices[i], vec3_scale(normals[i], distance / length));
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
