/* Port radix-sort.original.c. Read radix-sort.md first.
 *
 * Check with:  build/bin/warpup check 15-cells-and-histograms/radix-sort */
#include "cuda_check.h"
#include "primitives/primitives.h"
#include "radix-sort.h"

void sort_readings(int *d_order, const unsigned *d_words, int n, int bit_count)
{
    // TODO: Write the kernels above this function, and launch them here.
}
