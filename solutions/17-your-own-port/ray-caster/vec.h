/* A point, a direction or a colour. */
#pragma once
#include <math.h>

// gcc reads this header too, and does not know those two words.
#ifdef __CUDACC__
#define HOST_DEVICE __host__ __device__
#else
#define HOST_DEVICE
#endif

typedef struct {
    double x, y, z;
} Vec;

static inline HOST_DEVICE Vec vec(double x, double y, double z)
{
    Vec v = {x, y, z};
    return v;
}

static inline HOST_DEVICE Vec add(Vec a, Vec b)
{
    return vec(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline HOST_DEVICE Vec subtract(Vec a, Vec b)
{
    return vec(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline HOST_DEVICE Vec scale(Vec v, double factor)
{
    return vec(v.x * factor, v.y * factor, v.z * factor);
}

/* Light of one colour, after a surface of the other. */
static inline HOST_DEVICE Vec filter(Vec a, Vec b)
{
    return vec(a.x * b.x, a.y * b.y, a.z * b.z);
}

static inline HOST_DEVICE double dot(Vec a, Vec b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline HOST_DEVICE Vec cross(Vec a, Vec b)
{
    return vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline HOST_DEVICE Vec unit(Vec v)
{
    return scale(v, 1 / sqrt(dot(v, v)));
}
