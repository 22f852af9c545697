#include "scale.h"

void scale_on_cpu(float *out, const float *in, int n)
{
    for (int i = 0; i < n; i++)
        out[i] = 3 * in[i] + 1;
}
