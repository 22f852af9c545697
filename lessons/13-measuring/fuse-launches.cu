/* Port fuse-launches.original.c. Read fuse-launches.md first.
 *
 * Check with:  build/bin/warpup check 13-measuring/fuse-launches */
#include "cuda_check.h"
#include "fuse-launches.h"

void fly_seeds(float *d_seeds, float *d_records, const float *d_gusts, int step_count, int n)
{
    // TODO: Write a kernel above this function, and launch it here.
}
