/* A triangle mesh, and the geometry that the CPU and the GPU share. */
#pragma once
#include <math.h>

#include "vec3.h"

/* Three indices into the vertices, anticlockwise as seen from outside. */
typedef struct {
    int corner[3];
} Triangle;

/* The struct lives on the host, and kernels take it by value. Its two arrays are on the device,
 * except in original.c. */
typedef struct {
    Vec3 *vertices;
    Triangle *triangles;
    int vertex_count, triangle_count;       // In use.
    int vertex_capacity, triangle_capacity; // Allocated.
} Mesh;

/* Points out of triangle t, and is twice as long as its area. */
VEC3_FUNCTION Vec3 face_normal(const Vec3 *vertices, Triangle t)
{
    Vec3 u = vec3_subtract(vertices[t.corner[1]], vertices[t.corner[0]]);
    Vec3 v = vec3_subtract(vertices[t.corner[2]], vertices[t.corner[0]]);
    Vec3 normal = {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
    return normal;
}

VEC3_FUNCTION float face_area(const Vec3 *vertices, Triangle t)
{
    Vec3 normal = face_normal(vertices, t);
    return 0.5f * sqrtf(vec3_dot(normal, normal));
}

VEC3_FUNCTION Vec3 face_centre(const Vec3 *vertices, Triangle t)
{
    Vec3 sum = vec3_add(vertices[t.corner[0]], vertices[t.corner[1]]);
    return vec3_scale(vec3_add(sum, vertices[t.corner[2]]), 1.0f / 3.0f);
}

VEC3_FUNCTION Triangle triangle_of(int a, int b, int c)
{
    Triangle t = {{a, b, c}};
    return t;
}
