/* multiply_rows() by cuSPARSE, which may study the matrix beforehand. */
#pragma once
#include "bench/bench.h"
#include "fast-rows.h"

/* For a version's `open`. The matrix has at least one entry. */
C_LINKAGE void cusparse_open(bench *b, float *d_y, Matrix a, const float *d_x);
C_LINKAGE void cusparse_multiply(bench *b, void *work);
C_LINKAGE void cusparse_close(bench *b, void *work);
