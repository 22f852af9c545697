// Managed memory is released with delete[].
#include <stdio.h>

__global__ void fill(int *out)
{
    out[threadIdx.x] = threadIdx.x;
}

int main(void)
{
    int *v;
    cudaMallocManaged(&v, 64 * sizeof(int));
    fill<<<1, 64>>>(v);
    cudaDeviceSynchronize();
    int last = v[63];
#ifdef FIXED
    cudaFree(v);
#else
    delete[] v; // FAULT
#endif

    int bad = last != 63;
    puts(bad ? "wrong" : "ok");
    return bad;
}
