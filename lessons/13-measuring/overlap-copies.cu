/* Port overlap-copies.original.c. Read overlap-copies.md first.
 *
 * Check with:  build/bin/warpup check 13-measuring/overlap-copies */
#include "cuda_check.h"
#include "overlap-copies.h"

void filter_samples(float *levels, const float *samples, float *d_levels, float *d_samples, int n)
{
    // TODO: Write a kernel above this function. Here, send the samples through it in chunks.
}
