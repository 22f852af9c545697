// The host reads the result through the device pointer instead of copying it back first.
#include <stdio.h>
#define N 256

__global__ void squares(int *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < N)
        out[i] = i * i;
}

int main(void)
{
    int result[N], *d_out;
    cudaMalloc(&d_out, sizeof result);
    squares<<<2, 128>>>(d_out);
    cudaDeviceSynchronize();
#ifdef FIXED
    cudaMemcpy(result, d_out, sizeof result, cudaMemcpyDeviceToHost);
#else
    for (int i = 0; i < N; i++)
        result[i] = d_out[i]; // FAULT
#endif
    cudaFree(d_out);

    int bad = 0;
    for (int i = 0; i < N; i++)
        if (result[i] != i * i)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
