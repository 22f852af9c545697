// The host reads managed memory straight after the launch.
#include <stdio.h>

__global__ void fill(int *out)
{
    out[threadIdx.x] = threadIdx.x; // FAULT
}

int main(void)
{
    int *v;
    cudaMallocManaged(&v, 64 * sizeof(int));
    fill<<<1, 64>>>(v);
#ifdef FIXED
    cudaDeviceSynchronize();
#endif
    int last = v[63]; // FAULT
    cudaFree(v);

    int bad = last != 63;
    puts(bad ? "wrong" : "ok");
    return bad;
}
