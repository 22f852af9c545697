/* Port block-histogram.original.c. Read block-histogram.md first.
 *
 * Check with:  build/bin/warpup check 15-cells-and-histograms/block-histogram */
#include "block-histogram.h"
#include "cuda_check.h"

void count_levels(int *d_bins, int bin_count, const unsigned char *d_photo, int n)
{
    // TODO: Write a kernel above this function, and launch it here.
}
