/* This deletes a vertex as C programs do: move the last one into the gap, and lower the count.
 * Replace it with flag, scan and compact. Read delete-and-renumber.md first.
 *
 * Check with:  warpup check 09-growing-mesh/delete-and-renumber */
#include "device_mesh.h"
#include "growth.h"
#include "primitives/primitives.h"

// TODO: Replace this kernel with four. Two write a flag for each vertex and for each triangle,
//       and two copy the flagged ones to their places in the new mesh.
__global__ void delete_vertices(Mesh mesh, float ceiling)
{
    int v = blockIdx.x * blockDim.x + threadIdx.x;
    if (v < mesh.vertex_count && mesh.vertices[v].y > ceiling)
        mesh.vertices[v] = mesh.vertices[--mesh.vertex_count];
}

Mesh cut_mesh(Mesh mesh, float ceiling)
{
    // TODO: Learn how many vertices and triangles stay, and allocate exactly that many.
    Mesh cut = mesh_allocate(mesh.vertex_count, mesh.triangle_count);
    mesh_copy(&cut, mesh, cudaMemcpyDeviceToDevice);

    // TODO: The triangles that stay must still name the same three points afterwards.
    delete_vertices<<<blocks_for(cut.vertex_count), BLOCK_SIZE>>>(cut, ceiling);
    CUDA_CHECK(cudaGetLastError());
    return cut;
}
