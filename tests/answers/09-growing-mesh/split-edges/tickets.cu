// Expect over-budget: the mesh is right, but its places come from atomics.
// Says: global atomics
#include "device_mesh.h"
#include "growth.h"
#include "sides.h"

__global__ void take_tickets(int *made, int *counts, Mesh mesh, const int *owner, float max_length)
{
    int side = blockIdx.x * blockDim.x + threadIdx.x;
    if (side >= 3 * mesh.triangle_count)
        return;
    bool is_long = side_length(mesh, side) > max_length;
    made[side] =
        is_long && owner[side] == side ? mesh.vertex_count + atomicAdd(&counts[0], 1) : NO_MIDPOINT;
    if (is_long)
        atomicAdd(&counts[1], 1);
}

__global__ void emit(Mesh split, int *next, Mesh mesh, const int *owner, const int *made)
{
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    if (t >= mesh.triangle_count)
        return;
    int midpoint[3], count = 1;
    for (int k = 0; k < 3; k++) {
        midpoint[k] = made[owner[3 * t + k]];
        count += midpoint[k] != NO_MIDPOINT;
        if (made[3 * t + k] != NO_MIDPOINT)
            split.vertices[midpoint[k]] = side_midpoint(mesh, 3 * t + k);
    }
    write_pieces(&split.triangles[atomicAdd(next, count)], mesh.triangles[t], midpoint);
}

Mesh split_long_edges(Mesh mesh, const int *d_owner, float max_length)
{
    int n = mesh.triangle_count, counts[3];
    int *d_counts = allocate_ints(3 + 3 * n), *d_made = d_counts + 3;
    CUDA_CHECK(cudaMemset(d_counts, 0, sizeof counts));
    take_tickets<<<blocks_for(3 * n), BLOCK_SIZE>>>(d_made, d_counts, mesh, d_owner, max_length);
    CUDA_CHECK(cudaMemcpy(counts, d_counts, sizeof counts, cudaMemcpyDeviceToHost));
    Mesh split = mesh_allocate(mesh.vertex_count + counts[0], n + counts[1]);
    CUDA_CHECK(cudaMemcpy(split.vertices, mesh.vertices, mesh.vertex_count * sizeof(Vec3),
                          cudaMemcpyDeviceToDevice));
    emit<<<blocks_for(n), BLOCK_SIZE>>>(split, &d_counts[2], mesh, d_owner, d_made);
    CUDA_CHECK(cudaFree(d_counts));
    return split;
}
