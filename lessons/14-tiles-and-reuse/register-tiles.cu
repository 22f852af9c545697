/* Port product.original.c. Read register-tiles.md first.
 *
 * Check with:  build/bin/warpup check 14-tiles-and-reuse/register-tiles */
#include "cuda_check.h"
#include "product.h"

void multiply_in_registers(float *d_c, const float *d_a, const float *d_b, int m, int n, int k)
{
    // TODO: Write a static kernel above this function, and launch it here.
}
