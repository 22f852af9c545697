// The cast hides a missing ampersand, so cudaMalloc gets the pointer's value instead of its
// address.
#include <stdio.h>
#define N 128

__global__ void offsets(int *out)
{
    out[threadIdx.x] = 8 * threadIdx.x;
}

int main(void)
{
    int out[N] = {0}, *d_out = NULL;
#ifdef FIXED
    cudaMalloc((void **)&d_out, sizeof out);
#else
    cudaMalloc((void **)d_out, sizeof out); // FAULT
#endif
    offsets<<<1, N>>>(d_out);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_out);

    int bad = 0;
    for (int i = 0; i < N; i++)
        if (out[i] != 8 * i)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
