/* Port monte-carlo.original.c. Read monte-carlo.md first.
 *
 * Check with:  build/bin/warpup check 15-cells-and-histograms/monte-carlo */
#include "cuda_check.h"
#include "monte-carlo.h"
#include "philox.h"

void sum_walks(double *d_sums, const float *d_heat, Plate plate, unsigned seed, int n)
{
    // TODO: Write a kernel above this function, and launch it here.
}
