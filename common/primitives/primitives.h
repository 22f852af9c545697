/** @file primitives.h
 *  @brief CUB's scan and sort behind plain C functions.
 *
 *  CUB takes many seconds to compile. Behind this header it is compiled once, and the file that
 *  you edit stays quick. All the functions use the default stream, accept `n` = 0, and end the
 *  program if a CUDA call fails. Those that take no scratch memory allocate and free their own,
 *  which makes the host wait for the device. */
#pragma once
#include <stddef.h>

#include "c_linkage.h"

/** Sets `d_offsets[i]` to the sum of all counts before `d_counts[i]`: 1 0 1 1 gives 0 1 1 2.
 *  The two may be the same array. Link `common/primitives/scan.cu`.
 *  @return The sum of all @p n counts, which is 3 in that example. */
C_LINKAGE int device_exclusive_scan(int *d_offsets, const int *d_counts, int n);

/** Sorts @p n keys into rising order, in place. Each value moves with its key, and equal keys
 *  keep their order. Link `common/primitives/sort.cu`. */
C_LINKAGE void device_sort_pairs(unsigned *d_keys, int *d_values, int n);

/** @return How much scratch memory device_sort_top_bits() needs for @p n pairs and this
 *  @p bit_count. Link `common/primitives/sort.cu`. */
C_LINKAGE size_t device_sort_scratch_bytes(int n, int bit_count);

/** Sorts @p n pairs by the top @p bit_count bits of their keys, from 1 to 32, into two other
 *  arrays. Keys that agree in those bits keep their order. Every 8 bits cost a pass over the data.
 *  It allocates nothing, calls no `cudaMemcpy`, and does not wait for the device.
 *  @p d_scratch has @p scratch_bytes, which is at least device_sort_scratch_bytes(). */
C_LINKAGE void device_sort_top_bits(unsigned *d_sorted_keys, int *d_sorted_values,
                                    const unsigned *d_keys, const int *d_values, int n,
                                    int bit_count, void *d_scratch, size_t scratch_bytes);
