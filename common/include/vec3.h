/** @file vec3.h
 *  @brief A vector of three floats, for C and CUDA, on the host and the device. */
#pragma once

/** Marks a small function that both sides may call. In plain C there is only the host. */
#ifdef __CUDACC__
#define VEC3_FUNCTION static inline __host__ __device__
#else
#define VEC3_FUNCTION static inline
#endif

/** Twelve bytes with no padding. */
typedef struct {
    float x; /**< To the right. */
    float y; /**< Upwards. */
    float z; /**< Towards the viewer. */
} Vec3;

/** @return @p a + @p b. */
VEC3_FUNCTION Vec3 vec3_add(Vec3 a, Vec3 b)
{
    Vec3 sum = {a.x + b.x, a.y + b.y, a.z + b.z};
    return sum;
}

/** @return @p a - @p b. */
VEC3_FUNCTION Vec3 vec3_subtract(Vec3 a, Vec3 b)
{
    Vec3 difference = {a.x - b.x, a.y - b.y, a.z - b.z};
    return difference;
}

/** @return @p v times @p factor. */
VEC3_FUNCTION Vec3 vec3_scale(Vec3 v, float factor)
{
    Vec3 scaled = {v.x * factor, v.y * factor, v.z * factor};
    return scaled;
}

/** @return The dot product of @p a and @p b. */
VEC3_FUNCTION float vec3_dot(Vec3 a, Vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
