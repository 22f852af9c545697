/* The five functions that you write. Each takes a mesh whose arrays are on the device, and which
 * may be empty. None copies vertices or triangles to the host. */
#pragma once
#include "c_linkage.h"
#include "mesh.h"

/* inflate.cu: Moves each vertex by `distance` along its normal, which is the sum of face_normal()
 * over its triangles, scaled to length 1. A vertex whose sum is zero stays where it is. */
C_LINKAGE void inflate(Mesh mesh, float distance);

/* delete-and-renumber.cu: Returns a new mesh without the vertices whose y is more than `ceiling`,
 * and without the triangles that use one. The rest keep their order. The new mesh comes from
 * mesh_allocate(), has no spare capacity, and is the caller's to free. `mesh` is unchanged. */
C_LINKAGE Mesh cut_mesh(Mesh mesh, float ceiling);

/* remove-if.cu: Removes, in place, the triangles with a corner whose y is more than `ceiling`, and
 * lowers triangle_count. The rest keep their order. The vertices are unchanged. */
C_LINKAGE void cut_triangles(Mesh *mesh, float ceiling);

/* append-buffer.cu: Buds the triangles whose area is more than `max_area`, in place, and raises
 * both counts. Triangle (a, b, c) gets a vertex m at its centre, and becomes (a, b, m), (b, c, m)
 * and (c, a, m), in any order. As many bud as both capacities allow, and the others stay whole.
 * Returns how many found no room. */
C_LINKAGE int bud_triangles(Mesh *mesh, float max_area);

/* split-edges.cu: Returns a new mesh: the old vertices in their places, then one at the midpoint
 * of each edge longer than `max_length`, and the pieces that write_pieces() makes of every
 * triangle. Midpoints and pieces may be in any order. d_owner comes from find_owners(). The new
 * mesh comes from mesh_allocate(), has no spare capacity, and is the caller's to free. */
C_LINKAGE Mesh split_long_edges(Mesh mesh, const int *d_owner, float max_length);
