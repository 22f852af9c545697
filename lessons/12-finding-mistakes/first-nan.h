/* How unusual the latest reading of each barometer is. */
#pragma once
#include "c_linkage.h"

#define STUCK_BELOW 0.01f // A sensor whose readings spread less than this is stuck, and scores 0.

/* first-nan.original.c: sets a score for each of n >= 1 sensors. Reading k of sensor i is
 * readings[k * n + i], and each has reading_count >= 1. */
C_LINKAGE void score_sensors_on_cpu(float *scores, const float *readings, int n, int reading_count);

/* first-nan.cu: the same on the GPU, where both arrays already are. */
C_LINKAGE void score_sensors(float *d_scores, const float *d_readings, int n, int reading_count);
