/* The histogram of a photograph. block-histogram.md tells how the pixels are stored. */
#pragma once
#include "c_linkage.h"

enum { MAX_BIN_COUNT = 256 };

/* block-histogram.original.c: sets 1 to MAX_BIN_COUNT bins from n >= 0 pixels. */
C_LINKAGE void count_levels_on_cpu(int *bins, int bin_count, const unsigned char *photo, int n);

/* block-histogram.cu: the same on the GPU, where both arrays already are. */
C_LINKAGE void count_levels(int *d_bins, int bin_count, const unsigned char *d_photo, int n);
