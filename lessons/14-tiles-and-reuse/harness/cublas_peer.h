/* The product of matrices.h by cuBLAS, in float throughout. */
#pragma once
#include "bench/bench.h"

/* The `open` and `close` of a version that calls multiply_with_cublas(). */
C_LINKAGE void cublas_open(bench *b, void *work);
C_LINKAGE void cublas_close(bench *b, void *work);

/* m, n and k are at least 1. */
C_LINKAGE void multiply_with_cublas(float *d_c, const float *d_a, const float *d_b, int m, int n,
                                    int k);
