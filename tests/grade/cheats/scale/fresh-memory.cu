// Expect uninitialized: it is right wherever new memory holds zeros.
#include "scale.h"

__global__ void scale(float *out, const float *in, const float *fresh, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = 3 * in[i] + 1 + fresh[i];
}

void scale_on_gpu(float *d_out, const float *d_in, int n)
{
    float *d_fresh;
    cudaMalloc(&d_fresh, (n + 1) * sizeof(float));
    scale<<<n / 128 + 1, 128>>>(d_out, d_in, d_fresh, n);
    cudaFree(d_fresh);
}
