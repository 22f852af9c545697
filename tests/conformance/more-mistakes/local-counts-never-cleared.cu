// Each thread counts digits in a local array that it never clears.
#include <stdio.h>

__global__ void count_digits(int *out, int digit)
{
    int counts[10];
#ifdef FIXED
    for (int d = 0; d < 10; d++)
        counts[d] = 0;
#endif
    for (int x = threadIdx.x * 111; x; x /= 10)
        counts[x % 10]++;             // FAULT
    out[threadIdx.x] = counts[digit]; // FAULT
}

int main(void)
{
    int out[32] = {0}, *d_out;
    cudaMalloc(&d_out, sizeof out);
    count_digits<<<1, 32>>>(d_out, 7);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_out);

    int bad = out[7] != 3;
    puts(bad ? "wrong" : "ok");
    return bad;
}
