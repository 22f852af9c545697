/* For the benchmarks: CUB's sum and scan. Given no scratch memory, each only returns how many bytes
 * of it are needed. */
#pragma once
#include <stddef.h>

#include "c_linkage.h"

C_LINKAGE size_t total_energy_by_cub(void *d_scratch, size_t scratch_bytes, float *d_total,
                                     const float *d_velocity, int n);
C_LINKAGE size_t exclusive_scan_by_cub(void *d_scratch, size_t scratch_bytes, int *d_offsets,
                                       const int *d_counts, int n);
