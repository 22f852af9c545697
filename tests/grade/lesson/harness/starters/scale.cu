#include "scale.h"

void scale_on_gpu(float *d_out, const float *d_in, int n)
{
    // TODO: Write a kernel, and launch it.
}
