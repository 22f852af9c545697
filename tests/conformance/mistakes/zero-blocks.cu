// Integer division rounds the block count down to zero for a small input, so the kernel never runs.
#include <stdio.h>
#define N 100

__global__ void increment(int *data, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        data[i] += 1;
}

int main(void)
{
    int data[N], *d_data, threads = 256;
    for (int i = 0; i < N; i++)
        data[i] = i;
    cudaMalloc(&d_data, sizeof data);
    cudaMemcpy(d_data, data, sizeof data, cudaMemcpyHostToDevice);
#ifdef FIXED
    int blocks = (N + threads - 1) / threads;
#else
    int blocks = N / threads;
#endif
    increment<<<blocks, threads>>>(d_data, N); // FAULT
    cudaMemcpy(data, d_data, sizeof data, cudaMemcpyDeviceToHost);
    cudaFree(d_data);

    int bad = 0;
    for (int i = 0; i < N; i++)
        if (data[i] != i + 1)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
