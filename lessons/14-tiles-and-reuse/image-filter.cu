/* Port image-filter.original.c. Read image-filter.md first.
 *
 * Check with:  build/bin/warpup check 14-tiles-and-reuse/image-filter */
#include "cuda_check.h"
#include "image-filter.h"

void filter_image(float *d_filtered, const float *d_image, const float *weights, int width,
                  int height)
{
    // TODO: Write a kernel above this function. Send it the weights, and launch it.
}
