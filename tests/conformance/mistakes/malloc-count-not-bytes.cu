// cudaMalloc gets the number of elements instead of the number of bytes, so the kernel overruns the
// buffer.
#include <stdio.h>
#define N 512

__global__ void halves(double *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < N)
        out[i] = 0.5 * i; // FAULT
}

int main(void)
{
    double out[N] = {0}, *d_out;
#ifdef FIXED
    cudaMalloc(&d_out, N * sizeof(double));
#else
    cudaMalloc(&d_out, N); // FAULT
#endif
    halves<<<4, 128>>>(d_out);
    cudaMemcpy(out, d_out, N * sizeof(double), cudaMemcpyDeviceToHost);
    cudaFree(d_out);

    int bad = 0;
    for (int i = 0; i < N; i++)
        if (out[i] != 0.5 * i)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
