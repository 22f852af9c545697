/* A time trial, in which the riders start one by one. */
#pragma once
#include "c_linkage.h"

typedef struct {
    float start, finish; // Seconds, by one clock.
} Rider;

/* walk-it-back.original.c: sets how much longer each of n >= 0 riders took than the one who is
 * placed just above. The winner's gap is 0. Of equal times, the lower index is placed above. */
C_LINKAGE void find_gaps_on_cpu(float *gaps, const Rider *riders, int n);

/* walk-it-back.cu: the same on the GPU, where both arrays already are. */
C_LINKAGE void find_gaps(float *d_gaps, const Rider *d_riders, int n);
