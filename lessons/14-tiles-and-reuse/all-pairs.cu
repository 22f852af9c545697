/* Port all-pairs.original.c. Read all-pairs.md first.
 *
 * Check with:  build/bin/warpup check 14-tiles-and-reuse/all-pairs */
#include "all-pairs.h"
#include "cuda_check.h"

void pull_bodies(float *d_pulls, const float *d_bodies, float softening, int n)
{
    // TODO: Write a kernel above this function, and launch it here.
}
