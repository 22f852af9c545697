// Each thread allocates scratch space on the device heap, and those that return early do not free
// it.
#include <stdio.h>

__global__ void digits(int *out)
{
    int *digit = (int *)malloc(10 * sizeof(int)); // FAULT
    int n = 0;
    for (int x = threadIdx.x; x; x /= 10)
        digit[n++] = x % 10;
#ifdef FIXED
    if (n == 0)
        free(digit);
#endif
    if (n == 0)
        return;
    out[threadIdx.x] = digit[n - 1];
    free(digit);
}

int main(void)
{
    int out[64] = {0}, *d_out;
    cudaMalloc(&d_out, sizeof out);
    digits<<<1, 64>>>(d_out);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_out);

    int bad = out[63] != 6;
    puts(bad ? "wrong" : "ok");
    return bad;
}
