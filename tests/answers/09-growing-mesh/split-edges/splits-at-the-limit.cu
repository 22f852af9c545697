// Expect wrong-result: an edge of just the limit is not long.
#include "device_mesh.h"
#include "growth.h"
#include "primitives/primitives.h"
#include "sides.h"

__global__ void count_midpoints(int *makes, Mesh mesh, const int *owner, float max_length)
{
    int side = blockIdx.x * blockDim.x + threadIdx.x;
    if (side >= 3 * mesh.triangle_count)
        return;
    makes[side] = owner[side] == side && side_length(mesh, side) >= max_length;
}

__global__ void count_pieces(int *piece_counts, Mesh mesh, const int *owner, const int *makes)
{
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    if (t >= mesh.triangle_count)
        return;
    int count = 1;
    for (int k = 0; k < 3; k++)
        count += makes[owner[3 * t + k]];
    piece_counts[t] = count;
}

__global__ void emit_midpoints(Mesh split, Mesh mesh, const int *makes, const int *made_before)
{
    int side = blockIdx.x * blockDim.x + threadIdx.x;
    if (side >= 3 * mesh.triangle_count)
        return;
    if (makes[side])
        split.vertices[mesh.vertex_count + made_before[side]] = side_midpoint(mesh, side);
}

__global__ void emit_pieces(Mesh split, Mesh mesh, const int *owner, const int *makes,
                            const int *made_before, const int *first_piece)
{
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    if (t >= mesh.triangle_count)
        return;
    int midpoint[3];
    for (int k = 0; k < 3; k++) {
        int maker = owner[3 * t + k];
        midpoint[k] = makes[maker] ? mesh.vertex_count + made_before[maker] : NO_MIDPOINT;
    }
    write_pieces(&split.triangles[first_piece[t]], mesh.triangles[t], midpoint);
}

Mesh split_long_edges(Mesh mesh, const int *d_owner, float max_length)
{
    int side_count = 3 * mesh.triangle_count;
    int side_blocks = blocks_for(side_count);
    int triangle_blocks = blocks_for(mesh.triangle_count);
    int *d_makes = allocate_ints(side_count);
    int *d_made_before = allocate_ints(side_count);
    int *d_first_piece = allocate_ints(mesh.triangle_count);

    count_midpoints<<<side_blocks, BLOCK_SIZE>>>(d_makes, mesh, d_owner, max_length);
    CUDA_CHECK(cudaGetLastError());
    count_pieces<<<triangle_blocks, BLOCK_SIZE>>>(d_first_piece, mesh, d_owner, d_makes);
    CUDA_CHECK(cudaGetLastError());

    int midpoint_count = device_exclusive_scan(d_made_before, d_makes, side_count);
    int piece_count = device_exclusive_scan(d_first_piece, d_first_piece, mesh.triangle_count);
    Mesh split = mesh_allocate(mesh.vertex_count + midpoint_count, piece_count);
    CUDA_CHECK(cudaMemcpy(split.vertices, mesh.vertices, mesh.vertex_count * sizeof(Vec3),
                          cudaMemcpyDeviceToDevice));

    emit_midpoints<<<side_blocks, BLOCK_SIZE>>>(split, mesh, d_makes, d_made_before);
    CUDA_CHECK(cudaGetLastError());
    emit_pieces<<<triangle_blocks, BLOCK_SIZE>>>(split, mesh, d_owner, d_makes, d_made_before,
                                                 d_first_piece);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaFree(d_makes));
    CUDA_CHECK(cudaFree(d_made_before));
    CUDA_CHECK(cudaFree(d_first_piece));
    return split;
}
