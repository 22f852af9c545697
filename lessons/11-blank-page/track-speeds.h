/* A robot's track, and its speed along it. track-speeds.md tells how a track is stored. */
#pragma once
#include "c_linkage.h"

/* track-speeds.original.c: sets n speeds, in metres a second, from a track of n >= 0 fixes that
 * were taken `interval` seconds apart. */
C_LINKAGE void track_speeds_on_cpu(float *speeds, const float *track, float interval, int n);

/* track-speeds.cu: the same on the GPU, where both arrays already are. */
C_LINKAGE void track_speeds(float *d_speeds, const float *d_track, float interval, int n);
