/* Finds which sides lie along the same edge. This file is complete.
 *
 * Every side joins a linked list that belongs to the lower of its two vertices. The sides of one
 * edge then share a list, which in most meshes is only a few sides long. */
#include "device_mesh.h"
#include "sides.h"

enum { END_OF_LIST = -1 };

__global__ void list_sides(int *first, int *next, Mesh mesh)
{
    int side = blockIdx.x * blockDim.x + threadIdx.x;
    if (side >= 3 * mesh.triangle_count)
        return;
    // In one step, become the head of the list and learn who was the head before.
    next[side] = atomicExch(&first[min(side_start(mesh, side), side_end(mesh, side))], side);
}

/* The order of a list changes from run to run, but its lowest side does not. */
__global__ void pick_owners(int *owner, const int *first, const int *next, Mesh mesh)
{
    int side = blockIdx.x * blockDim.x + threadIdx.x;
    if (side >= 3 * mesh.triangle_count)
        return;
    int a = side_start(mesh, side), b = side_end(mesh, side);
    int lowest = side;
    for (int other = first[min(a, b)]; other != END_OF_LIST; other = next[other])
        if (max(side_start(mesh, other), side_end(mesh, other)) == max(a, b))
            lowest = min(lowest, other);
    owner[side] = lowest;
}

void find_owners(int *d_owner, Mesh mesh)
{
    int side_count = 3 * mesh.triangle_count;
    int *d_first = allocate_ints(mesh.vertex_count);
    int *d_next = allocate_ints(side_count);
    // Four bytes of 0xff are the int END_OF_LIST.
    CUDA_CHECK(cudaMemset(d_first, 0xff, mesh.vertex_count * sizeof(int)));

    list_sides<<<blocks_for(side_count), BLOCK_SIZE>>>(d_first, d_next, mesh);
    CUDA_CHECK(cudaGetLastError());
    pick_owners<<<blocks_for(side_count), BLOCK_SIZE>>>(d_owner, d_first, d_next, mesh);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaFree(d_first));
    CUDA_CHECK(cudaFree(d_next));
}
