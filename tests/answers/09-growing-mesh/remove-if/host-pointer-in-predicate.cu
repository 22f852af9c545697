// Expect host-pointer: the predicate carries the Mesh *, which points into host memory.
#include <thrust/execution_policy.h>
#include <thrust/remove.h>

#include "growth.h"

struct ReachesAbove {
    const Mesh *mesh;
    float ceiling;

    __device__ bool operator()(Triangle triangle) const
    {
        for (int k = 0; k < 3; k++)
            if (mesh->vertices[triangle.corner[k]].y > ceiling)
                return true;
        return false;
    }
};

void cut_triangles(Mesh *mesh, float ceiling)
{
    Triangle *d_first = mesh->triangles;
    ReachesAbove reaches_above = {mesh, ceiling};
    Triangle *d_end =
        thrust::remove_if(thrust::device, d_first, d_first + mesh->triangle_count, reaches_above);
    mesh->triangle_count = (int)(d_end - d_first);
}
