// Expect out-of-bounds: only the vertices' capacity is looked at.
// Says: triangles
#include "device_mesh.h"
#include "growth.h"

__global__ void bud(Mesh mesh, int *ticket_count, int room, float max_area)
{
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    if (t >= mesh.triangle_count)
        return;
    Triangle old = mesh.triangles[t];
    if (face_area(mesh.vertices, old) <= max_area)
        return;

    int ticket = atomicAdd(ticket_count, 1);
    if (ticket >= room)
        return;

    int m = mesh.vertex_count + ticket;
    int first_new = mesh.triangle_count + 2 * ticket;
    mesh.vertices[m] = face_centre(mesh.vertices, old);
    mesh.triangles[t] = triangle_of(old.corner[0], old.corner[1], m);
    mesh.triangles[first_new] = triangle_of(old.corner[1], old.corner[2], m);
    mesh.triangles[first_new + 1] = triangle_of(old.corner[2], old.corner[0], m);
}

int bud_triangles(Mesh *mesh, float max_area)
{
    int room = mesh->vertex_capacity - mesh->vertex_count;

    int *d_ticket_count = allocate_ints(1);
    CUDA_CHECK(cudaMemset(d_ticket_count, 0, sizeof(int)));
    bud<<<blocks_for(mesh->triangle_count), BLOCK_SIZE>>>(*mesh, d_ticket_count, room, max_area);
    CUDA_CHECK(cudaGetLastError());

    int ticket_count;
    CUDA_CHECK(cudaMemcpy(&ticket_count, d_ticket_count, sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_ticket_count));

    int bud_count = min(ticket_count, room);
    mesh->vertex_count += bud_count;
    mesh->triangle_count += 2 * bud_count;
    return ticket_count - bud_count;
}
