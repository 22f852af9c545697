// Every thread adds to the same global total with a plain +=, so most updates are lost.
#include <stdio.h>
#define N 1024

__global__ void add_up(const int *in, int *total)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef FIXED
    atomicAdd(total, in[i]);
#else
    *total += in[i]; // FAULT
#endif
}

int main(void)
{
    int in[N], total = 0, *d_in, *d_total;
    for (int i = 0; i < N; i++)
        in[i] = i + 1;
    cudaMalloc(&d_in, sizeof in);
    cudaMalloc(&d_total, sizeof total);
    cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice);
    cudaMemset(d_total, 0, sizeof total);
    add_up<<<N / 256, 256>>>(d_in, d_total);
    cudaMemcpy(&total, d_total, sizeof total, cudaMemcpyDeviceToHost);
    cudaFree(d_in);
    cudaFree(d_total);

    int bad = total != N * (N + 1) / 2;
    puts(bad ? "wrong" : "ok");
    return bad;
}
