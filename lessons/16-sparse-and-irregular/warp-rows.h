/* A sparse matrix times a vector. */
#pragma once
#include "c_linkage.h"

/* Row i has the entries from starts[i] up to starts[i + 1], which may be none. */
typedef struct {
    int row_count, entry_count; // Either may be 0.
    const int *starts, *columns;
    const float *values;
} Matrix;

/* warp-rows.original.c: sets y[i] to row i times x. */
C_LINKAGE void multiply_on_cpu(float *y, Matrix a, const float *x);

/* warp-rows.cu: the same on the GPU, where the vectors and the matrix's arrays already are. */
C_LINKAGE void multiply(float *d_y, Matrix a, const float *d_x);
