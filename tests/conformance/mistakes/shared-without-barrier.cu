// Threads read shared slots filled by other warps without a barrier in between.
#include <stdio.h>
#define N 256

__global__ void flip(const int *in, int *out)
{
    __shared__ int stage[N];
    int t = threadIdx.x;
    stage[t] = in[t]; // FAULT
#ifdef FIXED
    __syncthreads();
#endif
    out[t] = stage[N - 1 - t]; // FAULT
}

int main(void)
{
    int data[N], *d_in, *d_out;
    for (int i = 0; i < N; i++)
        data[i] = i + 1;
    cudaMalloc(&d_in, sizeof data);
    cudaMalloc(&d_out, sizeof data);
    cudaMemcpy(d_in, data, sizeof data, cudaMemcpyHostToDevice);
    flip<<<1, N>>>(d_in, d_out);
    cudaMemcpy(data, d_out, sizeof data, cudaMemcpyDeviceToHost);
    cudaFree(d_in);
    cudaFree(d_out);

    int bad = 0;
    for (int i = 0; i < N; i++)
        if (data[i] != N - i)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
