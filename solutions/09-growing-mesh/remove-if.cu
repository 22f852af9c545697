/* Removes triangles in place. Nothing refers to a triangle by index, so nothing is renumbered. */
#include <thrust/execution_policy.h>
#include <thrust/remove.h>

#include "growth.h"

/* Thrust copies this to the device, and asks it about each triangle. */
struct ReachesAbove {
    const Vec3 *vertices;
    float ceiling;

    __device__ bool operator()(Triangle triangle) const
    {
        for (int k = 0; k < 3; k++)
            if (vertices[triangle.corner[k]].y > ceiling)
                return true;
        return false;
    }
};

void cut_triangles(Mesh *mesh, float ceiling)
{
    Triangle *d_first = mesh->triangles;
    ReachesAbove reaches_above = {mesh->vertices, ceiling};
    Triangle *d_end =
        thrust::remove_if(thrust::device, d_first, d_first + mesh->triangle_count, reaches_above);
    // The host may subtract two device pointers: that reads nothing through them.
    mesh->triangle_count = (int)(d_end - d_first);
}
