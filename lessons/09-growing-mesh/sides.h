/* The sides of triangles, for split-edges.
 *
 * Side 3 * t + k runs from corner k of triangle t to its next corner. Where two triangles meet,
 * two sides lie along one edge. The one with the lower number is that edge's owner. */
#pragma once
#include "c_linkage.h"
#include "mesh.h"

enum { NO_MIDPOINT = -1 };

/* The index of the vertex at which a side starts. */
VEC3_FUNCTION int side_start(Mesh mesh, int side)
{
    return mesh.triangles[side / 3].corner[side % 3];
}

/* The index of the vertex at which it ends. */
VEC3_FUNCTION int side_end(Mesh mesh, int side)
{
    return mesh.triangles[side / 3].corner[(side + 1) % 3];
}

VEC3_FUNCTION float side_length(Mesh mesh, int side)
{
    Vec3 along =
        vec3_subtract(mesh.vertices[side_end(mesh, side)], mesh.vertices[side_start(mesh, side)]);
    return sqrtf(vec3_dot(along, along));
}

VEC3_FUNCTION Vec3 side_midpoint(Mesh mesh, int side)
{
    Vec3 sum = vec3_add(mesh.vertices[side_start(mesh, side)], mesh.vertices[side_end(mesh, side)]);
    return vec3_scale(sum, 0.5f);
}

/* Writes the triangles that replace t. midpoint[k] is the index of the new vertex on its side k,
 * or NO_MIDPOINT. Returns how many it wrote, which is one more than there are midpoints. */
VEC3_FUNCTION int write_pieces(Triangle *pieces, Triangle t, const int midpoint[3])
{
    // Each midpoint slices off the corner at which its side starts. What remains is the last piece.
    int count = 0;
    Triangle rest = t;
    for (int k = 0; k < 3; k++) {
        if (midpoint[k] == NO_MIDPOINT)
            continue;
        int before = midpoint[(k + 2) % 3];
        pieces[count++] = triangle_of(t.corner[k], midpoint[k],
                                      before == NO_MIDPOINT ? t.corner[(k + 2) % 3] : before);
        rest.corner[k] = midpoint[k];
    }
    pieces[count++] = rest;
    return count;
}

/* Sets owner[side], for each of the 3 * triangle_count sides, to the lowest side along the same
 * edge. That may be the side itself. It is written for you, in owners.cu. */
C_LINKAGE void find_owners(int *d_owner, Mesh mesh);
