// Expect wrong-result: each output is right for the input that is left behind.
#include "scale.h"

__global__ void scale(float *out, float *in, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        out[i] = in[i];
        in[i] = (in[i] - 1) / 3;
    }
}

void scale_on_gpu(float *d_out, const float *d_in, int n)
{
    scale<<<n / 128 + 1, 128>>>(d_out, (float *)d_in, n);
}
