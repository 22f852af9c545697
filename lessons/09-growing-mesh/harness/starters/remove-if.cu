/* One call to Thrust should remove the triangles that reach above the ceiling, yet the mesh has
 * as many afterwards as before. Read remove-if.md first.
 *
 * Check with:  warpup check 09-growing-mesh/remove-if */
#include <thrust/execution_policy.h>
#include <thrust/remove.h>

#include "growth.h"

/* Thrust copies this to the device, and asks it about each triangle. */
struct ReachesAbove {
    const Vec3 *vertices;
    float ceiling;

    __device__ bool operator()(Triangle triangle) const
    {
        // TODO: A triangle goes if any of its corners is above the ceiling.
        return vertices[triangle.corner[0]].y > ceiling;
    }
};

void cut_triangles(Mesh *mesh, float ceiling)
{
    Triangle *d_first = mesh->triangles;
    ReachesAbove reaches_above = {mesh->vertices, ceiling};
    // TODO: Thrust is given two pointers, and knows nothing of the Mesh. Who lowers its count?
    thrust::remove_if(thrust::device, d_first, d_first + mesh->triangle_count, reaches_above);
}
