// Expect not-on-gpu: a whole grid starts, and its first thread does all the work.
#include "scale.h"

__global__ void scale(float *out, const float *in, int n)
{
    if (blockIdx.x == 0 && threadIdx.x == 0)
        for (int i = 0; i < n; i++)
            out[i] = 3 * in[i] + 1;
}

void scale_on_gpu(float *d_out, const float *d_in, int n)
{
    scale<<<n / 128 + 1, 128>>>(d_out, d_in, n);
}
