/** @file overlap-copies.h
 *  @brief A filter for a recording that lives on the host. */
#pragma once
#include "c_linkage.h"

/** Fills @p levels from @p samples, which are both pinned, and returns when they are there.
 *  @p d_levels and @p d_samples are spare room on the device. All four hold @p n floats. */
C_LINKAGE void filter_samples(float *levels, const float *samples, float *d_levels,
                              float *d_samples, int n);
C_LINKAGE void filter_samples_on_cpu(float *levels, const float *samples, int n);
