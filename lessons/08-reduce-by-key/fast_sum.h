/* What the last exercise of lesson 08 must provide. A force is one float here: the x of a push. */
#pragma once
#include <stddef.h>

#include "c_linkage.h"

/* original.c: sets totals[b] to the sum of the forces on body b, added in list order. */
C_LINKAGE void sum_floats_on_cpu(float *totals, int body_count, const int *owners,
                                 const float *forces, int push_count);

/* fast-sum.cu: how much scratch memory sum_repeatably() needs for these counts. */
C_LINKAGE size_t sum_scratch_bytes(int body_count, int push_count);

/* fast-sum.cu: sets each of d_totals to the sum of the forces on that body. All arrays are on the
 * device, both counts are from 0 to 2^28, and the pushes stay as they are. d_scratch comes from
 * cudaMalloc. It and d_totals hold rubbish at first.
 *
 * Repeatable:  The same pushes give the same bits, on every run and in any order of the list.
 * Accurate:    A total is the float nearest to some number within k * largest / 2^32 of the exact
 *              sum, where k counts the body's pushes and `largest` is the greatest |force| in the
 *              whole list. That holds for all finite forces. A sum beyond the floats is infinite.
 * Not finite:  A body with an infinite or NaN force gets a total that is infinite or NaN. The
 *              other totals may then be anything. */
C_LINKAGE void sum_repeatably(float *d_totals, int body_count, const int *d_owners,
                              const float *d_forces, int push_count, void *d_scratch);
