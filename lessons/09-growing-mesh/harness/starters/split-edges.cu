/* Each triangle appends the midpoints of its own long sides, and the mesh comes apart along them.
 * Rewrite it as count, scan and emit, with one midpoint for each edge. Read split-edges.md first.
 *
 * Check with:  warpup check 09-growing-mesh/split-edges */
#include "device_mesh.h"
#include "growth.h"
#include "primitives/primitives.h"
#include "sides.h"

// TODO: Replace this kernel. Count the midpoints that each side makes, and the pieces that each
//       triangle makes. Then emit both, with no atomics.
__global__ void append_pieces(Mesh split, int *counts, Mesh mesh, float max_length)
{
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    if (t >= mesh.triangle_count)
        return;

    int midpoint[3], piece_count = 1;
    for (int k = 0; k < 3; k++) {
        midpoint[k] = NO_MIDPOINT;
        if (side_length(mesh, 3 * t + k) > max_length) {
            midpoint[k] = mesh.vertex_count + atomicAdd(&counts[0], 1);
            split.vertices[midpoint[k]] = side_midpoint(mesh, 3 * t + k);
            piece_count++;
        }
    }
    write_pieces(&split.triangles[atomicAdd(&counts[1], piece_count)], mesh.triangles[t], midpoint);
}

Mesh split_long_edges(Mesh mesh, const int *d_owner, float max_length)
{
    // TODO: This is room for the worst case. Allocate when you know the counts, and exactly.
    Mesh split =
        mesh_allocate(mesh.vertex_count + 3 * mesh.triangle_count, 4 * mesh.triangle_count);
    CUDA_CHECK(cudaMemcpy(split.vertices, mesh.vertices, mesh.vertex_count * sizeof(Vec3),
                          cudaMemcpyDeviceToDevice));

    int counts[2]; // Of midpoints, and of pieces.
    int *d_counts = allocate_ints(2);
    CUDA_CHECK(cudaMemset(d_counts, 0, sizeof counts));
    append_pieces<<<blocks_for(mesh.triangle_count), BLOCK_SIZE>>>(split, d_counts, mesh,
                                                                   max_length);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(counts, d_counts, sizeof counts, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_counts));

    split.vertex_count = mesh.vertex_count + counts[0];
    split.triangle_count = counts[1];
    return split;
}
