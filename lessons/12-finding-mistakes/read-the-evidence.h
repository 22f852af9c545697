/* The longest dry spell at each rain gauge. */
#pragma once
#include "c_linkage.h"

#define DRY_BELOW 0.2f // Millimetres in a day.

/* read-the-evidence.original.c: sets the most dry days in a row for each of n >= 0 gauges. What
 * fell on gauge g in a day is rain[day * n + g]. */
C_LINKAGE void find_dry_spells_on_cpu(int *spells, const float *rain, int n, int day_count);

#ifdef __CUDACC__
/* read-the-evidence.cu: the same, for any grid that its caller chooses. */
__global__ void find_dry_spells(int *spells, const float *rain, int n, int day_count);
#endif
