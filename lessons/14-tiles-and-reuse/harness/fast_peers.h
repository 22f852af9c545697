/* CUB's sum and scan, beside those of fast.h. Given no scratch memory, each only returns how many
 * bytes of it are needed. */
#pragma once
#include <stddef.h>

#include "c_linkage.h"

C_LINKAGE size_t total_by_cub(float *d_total, const float *d_values, int n, void *d_scratch,
                              size_t scratch_bytes);
C_LINKAGE size_t scan_by_cub(int *d_offsets, const int *d_counts, int n, void *d_scratch,
                             size_t scratch_bytes);
