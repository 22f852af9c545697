/* The host's chores, which every exercise of this lesson would otherwise repeat. */
#pragma once
#include "cuda_check.h"
#include "mesh.h"

enum { BLOCK_SIZE = 128 };

/* Enough blocks for n threads, and never none: a mesh may be empty, but a grid may not. */
static inline int blocks_for(int n)
{
    return n > 0 ? (n + BLOCK_SIZE - 1) / BLOCK_SIZE : 1;
}

/* Device memory for n ints, not yet written. Release it with cudaFree. */
static inline int *allocate_ints(int n)
{
    int *d_ints;
    CUDA_CHECK(cudaMalloc((void **)&d_ints, n * sizeof(int)));
    return d_ints;
}

/* A device mesh of exactly these counts, not yet written. */
static inline Mesh mesh_allocate(int vertex_count, int triangle_count)
{
    Mesh mesh = {NULL, NULL, vertex_count, triangle_count, vertex_count, triangle_count};
    CUDA_CHECK(cudaMalloc((void **)&mesh.vertices, vertex_count * sizeof(Vec3)));
    CUDA_CHECK(cudaMalloc((void **)&mesh.triangles, triangle_count * sizeof(Triangle)));
    return mesh;
}

static inline void mesh_free(Mesh mesh)
{
    CUDA_CHECK(cudaFree(mesh.vertices));
    CUDA_CHECK(cudaFree(mesh.triangles));
}

/* Copies what is in use, and the two counts, into a mesh that has room for it. */
static inline void mesh_copy(Mesh *to, Mesh from, enum cudaMemcpyKind kind)
{
    to->vertex_count = from.vertex_count;
    to->triangle_count = from.triangle_count;
    CUDA_CHECK(cudaMemcpy(to->vertices, from.vertices, from.vertex_count * sizeof(Vec3), kind));
    CUDA_CHECK(
        cudaMemcpy(to->triangles, from.triangles, from.triangle_count * sizeof(Triangle), kind));
}
