// The address of a function is taken on the host and called in a kernel.
#include <stdio.h>

__host__ __device__ int twice(int x)
{
    return 2 * x;
}
__device__ int (*d_twice)(int) = twice;

__global__ void apply(int (*f)(int), int *out)
{
    out[threadIdx.x] = f(threadIdx.x); // FAULT
}

int main(void)
{
    int out[32] = {0}, *d_out, (*f)(int) = twice;
    cudaMalloc(&d_out, sizeof out);
#ifdef FIXED
    cudaMemcpyFromSymbol(&f, d_twice, sizeof f);
#endif
    apply<<<1, 32>>>(f, d_out); // FAULT
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_out);

    int bad = out[9] != 18;
    puts(bad ? "wrong" : "ok");
    return bad;
}
