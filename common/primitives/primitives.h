/** @file primitives.h
 *  @brief CUB's scan and sort behind plain C functions.
 *
 *  CUB takes many seconds to compile. Behind this header it is compiled once, and the file that
 *  you edit stays quick. Both functions use the default stream, allocate and free their own
 *  scratch memory, accept `n` = 0, and end the program if a CUDA call fails. */
#pragma once
#include "c_linkage.h"

/** Sets `d_offsets[i]` to the sum of all counts before `d_counts[i]`: 1 0 1 1 gives 0 1 1 2.
 *  The two may be the same array. Link `common/primitives/scan.cu`.
 *  @return The sum of all @p n counts, which is 3 in that example. */
C_LINKAGE int device_exclusive_scan(int *d_offsets, const int *d_counts, int n);

/** Sorts @p n keys into rising order, in place. Each value moves with its key, and equal keys
 *  keep their order. Link `common/primitives/sort.cu`. */
C_LINKAGE void device_sort_pairs(unsigned *d_keys, int *d_values, int n);
