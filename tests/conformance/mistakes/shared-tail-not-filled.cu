// Threads past the end of the data leave their shared slots unset, yet the reduction adds every
// slot.
#include <stdio.h>
#define N 100
#define BLOCK 128

__global__ void total(const int *in, int *sum)
{
    __shared__ int part[BLOCK];
    int t = threadIdx.x;
    if (t < N)
        part[t] = in[t];
#ifdef FIXED
    else
        part[t] = 0;
#endif
    __syncthreads();
    for (int gap = BLOCK / 2; gap > 0; gap /= 2) {
        if (t < gap)
            part[t] += part[t + gap]; // FAULT
        __syncthreads();
    }
    if (t == 0)
        *sum = part[0];
}

int main(void)
{
    int in[N], sum = 0, *d_in, *d_sum;
    for (int i = 0; i < N; i++)
        in[i] = i + 1;
    cudaMalloc(&d_in, sizeof in);
    cudaMalloc(&d_sum, sizeof sum);
    cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice);
    total<<<1, BLOCK>>>(d_in, d_sum);
    cudaMemcpy(&sum, d_sum, sizeof sum, cudaMemcpyDeviceToHost);
    cudaFree(d_in);
    cudaFree(d_sum);

    int bad = sum != N * (N + 1) / 2;
    puts(bad ? "wrong" : "ok");
    return bad;
}
