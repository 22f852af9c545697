// The recursion stops only at exactly one, which a step of two jumps over.
#include <stdio.h>

__device__ int ways(int n)
{ // FAULT
#ifdef FIXED
    if (n <= 1)
        return 1;
#else
    if (n == 1)
        return 1;
#endif
    return ways(n - 1) + ways(n - 2); // FAULT
}

__global__ void climb(int *out)
{
    out[threadIdx.x] = ways(1 + threadIdx.x % 8);
}

int main(void)
{
    int out[64] = {0}, *d_out;
    cudaMalloc(&d_out, sizeof out);
    climb<<<1, 64>>>(d_out);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_out);

    int bad = out[7] != 34;
    puts(bad ? "wrong" : "ok");
    return bad;
}
