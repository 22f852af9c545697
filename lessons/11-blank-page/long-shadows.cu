/* Port long-shadows.original.c. Read long-shadows.md first.
 *
 * Check with:  build/bin/warpup check 11-blank-page/long-shadows */
#include "cuda_check.h"
#include "long-shadows.h"

void cast_shadows(float *d_shade, float *d_total, const Plot *d_plots, float drop, int n)
{
    // TODO: Write the kernels above this function, and launch them here.
}
