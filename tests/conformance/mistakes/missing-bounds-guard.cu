// The grid is rounded up to whole blocks and the spare threads write past the end of the array.
#include <stdio.h>
#define N 1000

__global__ void odd_numbers(int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef FIXED
    if (i >= n)
        return;
#endif
    out[i] = 2 * i + 1; // FAULT
}

int main(void)
{
    int out[N] = {0}, *d_out;
    cudaMalloc(&d_out, sizeof out);
    odd_numbers<<<(N + 255) / 256, 256>>>(d_out, N);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_out);

    int bad = 0;
    for (int i = 0; i < N; i++)
        if (out[i] != 2 * i + 1)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
