/* A signal, smoothed over a window whose size is known only at run time. */
#pragma once
#include "c_linkage.h"

/* original.c: smoothed[i] is the sum of the 2 * radius + 1 samples round signal[i], each times its
 * weight. A sample beyond an end is the same as that end. n >= 0, and radius is from 0 to 3500. */
C_LINKAGE void smooth_on_cpu(float *smoothed, const float *signal, const float *weights, int radius,
                             int n);

/* any-radius.cu: the same on the GPU, where all three arrays already are. */
C_LINKAGE void smooth(float *d_smoothed, const float *d_signal, const float *d_weights, int radius,
                      int n);
