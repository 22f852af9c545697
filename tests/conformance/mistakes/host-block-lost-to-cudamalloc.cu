// A pointer is first given a host block with malloc and then overwritten by cudaMalloc, losing the
// host block.
#include <stdio.h>
#include <stdlib.h>
#define N 128

__global__ void triangular(int *out)
{
    int i = threadIdx.x;
    out[i] = i * (i + 1) / 2;
}

int main(void)
{
    int out[N] = {0}, *buffer;
#ifndef FIXED
    buffer = (int *)malloc(sizeof out); // FAULT
#endif
    cudaMalloc(&buffer, sizeof out);
    triangular<<<1, N>>>(buffer);
    cudaMemcpy(out, buffer, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(buffer);

    int bad = 0;
    for (int i = 0; i < N; i++)
        if (out[i] != i * (i + 1) / 2)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
