/* The temperature at one place on a plate, by random walks. monte-carlo.md has their rules. */
#pragma once
#include "c_linkage.h"

typedef struct {
    int width, height; // In cells, 3 or more each. The outermost cells are the rim.
    int x, y;          // Where every walk starts, which is not on the rim.
} Plate;

/* monte-carlo.original.c: makes n >= 0 walks. Sets sums[0] to the sum of their scores, and sums[1]
 * to that of the scores' squares. `heat` has a temperature for each cell. */
C_LINKAGE void sum_walks_on_cpu(double *sums, const float *heat, Plate plate, unsigned seed, int n);

/* monte-carlo.cu: the same on the GPU, where both arrays already are. */
C_LINKAGE void sum_walks(double *d_sums, const float *d_heat, Plate plate, unsigned seed, int n);
