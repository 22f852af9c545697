/* A lens that darkens a picture towards its edges. */
#pragma once
#include "c_linkage.h"

typedef struct {
    int x, y;      // The pixel that is behind its centre. It may be outside the picture.
    float pitch;   // Millimetres from one pixel to the next.
    float falloff; // For each square millimetre.
} Lens;

/* print-one-thread.original.c: darkens ny >= 1 rows of nx >= 1 pixels, in place. */
C_LINKAGE void darken_on_cpu(float *pixels, int nx, int ny, Lens lens);

/* print-one-thread.cu: the same on the GPU, where the pixels already are. */
C_LINKAGE void darken(float *d_pixels, int nx, int ny, Lens lens);
