// The loop over a filter in constant memory runs one tap too far, into the next table.
#include <stdio.h>

__constant__ int taps[5] = {1, 2, 3, 2, 1};
__constant__ int bias[4] = {7, 7, 7, 7};

__global__ void filter(int *out, int n)
{
    int sum = bias[threadIdx.x % 4];
#ifdef FIXED
    for (int k = 0; k < n; k++)
        sum += taps[k] * threadIdx.x;
#else
    for (int k = 0; k <= n; k++)
        sum += taps[k] * threadIdx.x; // FAULT
#endif
    out[threadIdx.x] = sum;
}

int main(void)
{
    int out[32] = {0}, *d_out;
    cudaMalloc(&d_out, sizeof out);
    filter<<<1, 32>>>(d_out, 5);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_out);

    int bad = out[1] != 16;
    puts(bad ? "wrong" : "ok");
    return bad;
}
