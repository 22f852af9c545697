/* What the files of the ray caster share. */
#pragma once
#include "vec.h"

#define NEAREST 1e-6 // A ray that leaves a surface must not hit it again at once.

typedef struct {
    Vec from, along; // The second has a length of 1.
} Ray;

typedef struct Shape {
    /* How far along the ray it is first hit, beyond NEAREST; or INFINITY. */
    double (*hit)(const struct Shape *shape, Ray ray);
    /* The direction in which it faces at a point of its surface. */
    Vec (*normal)(const struct Shape *shape, Vec point);
    Vec centre;
    Vec size; // A ball's radius is its length, and so is a disc's, which faces along it.
    Vec colour;
    double shine; // From 0 for chalk to 1 for a mirror.
} Shape;

typedef struct {
    Vec eye, forward, right, up;
    Vec sun; // Towards it.
    Shape *shapes;
    int shape_count;
} Scene;

typedef struct {
    int width, height;
    int bounces;           // How often a ray may be mirrored.
    unsigned char *pixels; // Red, green and blue, row by row.
} Picture;

/* In main.c. */
__attribute__((noreturn)) void fail(const char *what, const char *why);

/* In scene.c. The caller frees the shapes. */
Scene read_scene(const char *path);

/* In shapes.c. Returns 0 if no kind of shape has that name. */
int shape_set_kind(Shape *shape, const char *name);

/* In render.c. Fills in the pixels, and returns the mean brightness of the light. */
double render(const Scene *scene, Picture picture);
