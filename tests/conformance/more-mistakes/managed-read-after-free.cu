// The host frees a managed buffer and then reads the result from it.
#include <stdio.h>

__global__ void fill(int *out)
{
    out[threadIdx.x] = threadIdx.x;
}

int main(void)
{
    int *v, last;
    cudaMallocManaged(&v, 64 * sizeof(int));
    fill<<<1, 64>>>(v);
    cudaDeviceSynchronize();
#ifdef FIXED
    last = v[63];
    cudaFree(v);
#else
    cudaFree(v);
    last = v[63]; // FAULT
#endif

    int bad = last != 63; // FAULT: the compiler may put off the read until here.
    puts(bad ? "wrong" : "ok");
    return bad;
}
