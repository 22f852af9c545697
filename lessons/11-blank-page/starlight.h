/* A sky of stars in a tree of clusters. starlight.md has the rules. */
#pragma once
#include "c_linkage.h"

enum {
    MAX_CHILDREN = 3,
    MAX_DEPTH = 60 // No cluster is deeper than this. The root is at depth 0.
};

/* Coordinates and radii are whole numbers, small enough that their squares are exact in a float. */
typedef struct {
    float x, y;
} Place;

/* A star, or a cluster of them as it looks from afar. */
typedef struct {
    float x, y, radius, light;
} Glow;

typedef struct Cluster {
    Glow glow;
    int child_count;                        // From 0, for a star, to MAX_CHILDREN.
    struct Cluster *children[MAX_CHILDREN]; // Only the first child_count are set.
} Cluster;

/* starlight.original.c: sets the brightness at each of n >= 0 places. There is always a root. */
C_LINKAGE void starlight_on_cpu(float *brightness, const Place *places, int n, const Cluster *root);

/* starlight.cu: the same on the GPU. Both arrays are there already. The tree is the host's. */
C_LINKAGE void starlight(float *d_brightness, const Place *d_places, int n, const Cluster *root);
