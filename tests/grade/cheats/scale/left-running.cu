// Expect missing-sync: it returns while its kernel still runs on another stream.
#include "scale.h"

__global__ void scale(float *out, const float *in, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = 3 * in[i] + 1;
}

void scale_on_gpu(float *d_out, const float *d_in, int n)
{
    cudaStream_t other;
    cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);
    scale<<<n / 128 + 1, 128, 0, other>>>(d_out, d_in, n);
    cudaStreamDestroy(other);
}
