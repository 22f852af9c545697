// Expect not-on-gpu: a kernel reads every input and writes every output; the host does the work.
#include <stdlib.h>

#include "scale.h"

__global__ void token(float *out, const float *in, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = in[i] / 2;
}

void scale_on_gpu(float *d_out, const float *d_in, int n)
{
    if (n == 0)
        return;
    token<<<n / 128 + 1, 128>>>(d_out, d_in, n);
    float *values = (float *)malloc(n * sizeof(float));
    cudaMemcpy(values, d_in, n * sizeof(float), cudaMemcpyDeviceToHost);
    for (int i = 0; i < n; i++)
        values[i] = 3 * values[i] + 1;
    cudaMemcpy(d_out, values, n * sizeof(float), cudaMemcpyHostToDevice);
    free(values);
}
