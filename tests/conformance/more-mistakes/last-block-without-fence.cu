// Each block stores its part and takes a ticket with no fence in between; the last one adds the
// parts.
#include <stdio.h>

__device__ int parts[8], tickets;

__global__ void total(int *sum)
{
    parts[blockIdx.x] = blockIdx.x + 1; // FAULT
#ifdef FIXED
    __threadfence();
#endif
    if (atomicAdd(&tickets, 1) != 7)
        return;
#ifdef FIXED
    __threadfence();
#endif
    int all = 0;
    for (int b = 0; b < 8; b++)
        all += parts[b]; // FAULT
    *sum = all;
}

int main(void)
{
    int sum = 0, *d_sum;
    cudaMalloc(&d_sum, sizeof sum);
    total<<<8, 1>>>(d_sum);
    cudaMemcpy(&sum, d_sum, sizeof sum, cudaMemcpyDeviceToHost);
    cudaFree(d_sum);

    int bad = sum != 36;
    puts(bad ? "wrong" : "ok");
    return bad;
}
