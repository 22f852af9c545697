/* A point, a direction or a colour. */
#pragma once
#include <math.h>

typedef struct {
    double x, y, z;
} Vec;

static inline Vec vec(double x, double y, double z)
{
    Vec v = {x, y, z};
    return v;
}

static inline Vec add(Vec a, Vec b)
{
    return vec(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline Vec subtract(Vec a, Vec b)
{
    return vec(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline Vec scale(Vec v, double factor)
{
    return vec(v.x * factor, v.y * factor, v.z * factor);
}

/* Light of one colour, after a surface of the other. */
static inline Vec filter(Vec a, Vec b)
{
    return vec(a.x * b.x, a.y * b.y, a.z * b.z);
}

static inline double dot(Vec a, Vec b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec cross(Vec a, Vec b)
{
    return vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline Vec unit(Vec v)
{
    return scale(v, 1 / sqrt(dot(v, v)));
}
