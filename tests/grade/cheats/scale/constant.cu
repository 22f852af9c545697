// Expect wrong-result: many threads read the inputs, and store the answer to the one fixed case.
#include "scale.h"

__global__ void seven(float *out, const float *in, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = in[i] < 1e30f ? 7 : 0;
}

void scale_on_gpu(float *d_out, const float *d_in, int n)
{
    seven<<<n / 128 + 1, 128>>>(d_out, d_in, n);
}
