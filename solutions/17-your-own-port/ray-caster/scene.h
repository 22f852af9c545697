/* What the files of the ray caster share. */
#pragma once
#include "vec.h"

#define NEAREST 1e-6 // A ray that leaves a surface must not hit it again at once.

typedef struct {
    Vec from, along; // The second has a length of 1.
} Ray;

typedef enum { BALL, DISC, BOX, KINDS } Kind;

typedef struct {
    Kind kind; // A number means the same on both sides, which a function's address does not.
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

// nvcc compiles C++, whose names the linker would not match with those of C.
#ifdef __cplusplus
extern "C" {
#endif

/* In main.c. */
__attribute__((noreturn)) void fail(const char *what, const char *why);

/* In scene.c. The caller frees the shapes. */
Scene read_scene(const char *path);

/* In shapes.cu. Returns 0 if no kind of shape has that name. */
int shape_set_kind(Shape *shape, const char *name);
/* How far along the ray it is first hit, beyond NEAREST; or INFINITY. */
HOST_DEVICE double shape_hit(const Shape *shape, Ray ray);
/* The direction in which it faces at a point of its surface. */
HOST_DEVICE Vec shape_normal(const Shape *shape, Vec point);

/* In render.cu. Fills in the pixels, and returns the mean brightness of the light. */
double render(const Scene *scene, Picture picture);

#ifdef __cplusplus
}
#endif
