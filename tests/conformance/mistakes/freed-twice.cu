// The clean-up frees the current buffer through an alias and then frees it again under its own
// name.
#include <stdio.h>
#define N 128

__global__ void advance(const int *from, int *to)
{
    to[threadIdx.x] = from[threadIdx.x] + threadIdx.x;
}

int main(void)
{
    int out[N] = {0}, *d_old, *d_new;
    cudaMalloc(&d_old, sizeof out);
    cudaMalloc(&d_new, sizeof out);
    cudaMemset(d_old, 0, sizeof out);
    advance<<<1, N>>>(d_old, d_new);
    int *d_current = d_new;
    cudaMemcpy(out, d_current, sizeof out, cudaMemcpyDeviceToHost);
#ifndef FIXED
    cudaFree(d_current);
#endif
    cudaFree(d_old);
    cudaFree(d_new); // FAULT

    int bad = 0;
    for (int i = 0; i < N; i++)
        if (out[i] != i)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
