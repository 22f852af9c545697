/* What the optional exercise of lesson 16 must provide: the product of warp-rows.h, for a square
 * matrix in which a row may have none of the entries, or all. Both counts are from 0 to 2^29. */
#pragma once
#include <stddef.h>

#include "warp-rows.h"

/* fast-rows.cu: how much scratch memory multiply_rows() needs for these counts. */
C_LINKAGE size_t rows_scratch_bytes(int row_count, int entry_count);

/* fast-rows.cu: as multiply_on_cpu(), with every array on the device. A row's terms may be added in
 * any order. d_scratch comes from cudaMalloc. It and d_y hold rubbish at first. */
C_LINKAGE void multiply_rows(float *d_y, Matrix a, const float *d_x, void *d_scratch);
