/* Port conjugate-gradients.original.c. Read conjugate-gradients.md first.
 *
 * Check with:  build/bin/warpup check 16-sparse-and-irregular/conjugate-gradients */
#include "conjugate-gradients.h"
#include "cuda_check.h"

int settle(double *d_x, Net net, double limit, int max_steps)
{
    // TODO: Write the kernels above this function, and launch them here.
    return 0;
}
