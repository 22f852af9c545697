/* Each large triangle takes a ticket, and appends a vertex and two triangles. That works until
 * the arrays are full. Make it stop there, and say so. Read append-buffer.md first.
 *
 * Check with:  warpup check 09-growing-mesh/append-buffer */
#include "device_mesh.h"
#include "growth.h"

/* Thread t buds triangle t, if it is large. The counts in `mesh` are those before the launch. */
__global__ void bud(Mesh mesh, int *ticket_count, float max_area)
{
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    if (t >= mesh.triangle_count)
        return;
    Triangle old = mesh.triangles[t];
    if (face_area(mesh.vertices, old) <= max_area)
        return;

    // TODO: Bud as many triangles as both arrays have room for. Leave the others whole.
    int ticket = atomicAdd(ticket_count, 1);
    int m = mesh.vertex_count + ticket;
    int first_new = mesh.triangle_count + 2 * ticket;
    mesh.vertices[m] = face_centre(mesh.vertices, old);
    mesh.triangles[t] = triangle_of(old.corner[0], old.corner[1], m);
    mesh.triangles[first_new] = triangle_of(old.corner[1], old.corner[2], m);
    mesh.triangles[first_new + 1] = triangle_of(old.corner[2], old.corner[0], m);
}

int bud_triangles(Mesh *mesh, float max_area)
{
    int *d_ticket_count = allocate_ints(1);
    CUDA_CHECK(cudaMemset(d_ticket_count, 0, sizeof(int)));
    bud<<<blocks_for(mesh->triangle_count), BLOCK_SIZE>>>(*mesh, d_ticket_count, max_area);
    CUDA_CHECK(cudaGetLastError());

    int ticket_count;
    CUDA_CHECK(cudaMemcpy(&ticket_count, d_ticket_count, sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_ticket_count));

    // TODO: Count only what was written, and return how many triangles found no room.
    mesh->vertex_count += ticket_count;
    mesh->triangle_count += 2 * ticket_count;
    return 0;
}
