/* A table of pointers to rows of different lengths: the heat of the particles in each room.
 * Row r has counts[r] floats. There may be no rows, and a row may have no floats. */
#pragma once
#include "c_linkage.h"

/* original.c: multiplies every float by `factor`. The kernel in cool_rows.h does the same. */
C_LINKAGE void cool_rows_on_cpu(float *const *rows, const int *counts, int row_count, float factor);

/* deep-copy.cu has the rest. `rows`, what it points to, and `counts` are on the host. Several
 * tables may be on the device at once. */

/* Returns a table on the device, whose entries point to copies of the rows on the device. */
C_LINKAGE float **table_upload(float *const *rows, const int *counts, int row_count);
/* Copies the device's rows into the host's, which have room for them. */
C_LINKAGE void table_download(float *const *rows, float *const *d_table, const int *counts,
                              int row_count);
/* Releases all that table_upload allocated. */
C_LINKAGE void table_free(float **d_table, int row_count);
