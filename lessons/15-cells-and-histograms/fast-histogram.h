/* What the optional exercise of lesson 15 must provide. */
#pragma once
#include "c_linkage.h"

enum { BYTE_VALUES = 256 };

/* fast-histogram.original.c: sets bins[v], for each of the BYTE_VALUES, to how many bytes are v. */
C_LINKAGE void count_bytes_on_cpu(int *bins, const unsigned char *bytes, int n);

/* fast-histogram.cu: the same on the device. n is from 0 to 2^30. Each array is a whole allocation
 * from cudaMalloc, and d_bins holds rubbish at first. */
C_LINKAGE void count_bytes(int *d_bins, const unsigned char *d_bytes, int n);
