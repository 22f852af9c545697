/* The test that a port's sum must pass. */
#pragma once
#include <stdbool.h>

#include "c_linkage.h"

/* fair-tolerance.c: whether `got` may be the sum of n >= 0 terms, added in floats and in any order.
 * `want` is their sum from first to last. It and the terms are finite, but `got` may be anything.
 */
C_LINKAGE bool sums_agree(float got, float want, const float *terms, int n);
