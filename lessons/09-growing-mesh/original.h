/* The sequential program. Each function does what its namesake in growth.h or sides.h does, to a
 * mesh whose arrays are on the host. */
#pragma once
#include "c_linkage.h"
#include "mesh.h"

/* An empty mesh with room for so many vertices and triangles. */
C_LINKAGE Mesh mesh_allocate_on_cpu(int vertex_capacity, int triangle_capacity);
C_LINKAGE void mesh_free_on_cpu(Mesh mesh);

C_LINKAGE void inflate_on_cpu(Mesh mesh, float distance);
C_LINKAGE Mesh cut_mesh_on_cpu(Mesh mesh, float ceiling);
C_LINKAGE void cut_triangles_on_cpu(Mesh *mesh, float ceiling);
/* Buds triangle t, for which there must be room. */
C_LINKAGE void bud_one_on_cpu(Mesh *mesh, int t);
C_LINKAGE int bud_triangles_on_cpu(Mesh *mesh, float max_area);
C_LINKAGE void find_owners_on_cpu(int *owner, Mesh mesh);
C_LINKAGE Mesh split_long_edges_on_cpu(Mesh mesh, const int *owner, float max_length);
