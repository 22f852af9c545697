// Expect race: one thread writes the place that another has yet to read.
#include "device_mesh.h"
#include "growth.h"
#include "primitives/primitives.h"

__device__ bool stays(Mesh mesh, int t, float ceiling)
{
    const int *c = mesh.triangles[t].corner;
    return mesh.vertices[c[0]].y <= ceiling && mesh.vertices[c[1]].y <= ceiling &&
           mesh.vertices[c[2]].y <= ceiling;
}

__global__ void flag(int *place, Mesh mesh, float ceiling)
{
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    if (t < mesh.triangle_count)
        place[t] = stays(mesh, t, ceiling);
}

__global__ void compact(Mesh mesh, const int *place, float ceiling)
{
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    if (t < mesh.triangle_count && stays(mesh, t, ceiling))
        mesh.triangles[place[t]] = mesh.triangles[t];
}

void cut_triangles(Mesh *mesh, float ceiling)
{
    int n = mesh->triangle_count;
    int *d_place = allocate_ints(n);
    flag<<<blocks_for(n), BLOCK_SIZE>>>(d_place, *mesh, ceiling);
    int kept_count = device_exclusive_scan(d_place, d_place, n);
    compact<<<blocks_for(n), BLOCK_SIZE>>>(*mesh, d_place, ceiling);
    CUDA_CHECK(cudaFree(d_place));
    mesh->triangle_count = kept_count;
}
