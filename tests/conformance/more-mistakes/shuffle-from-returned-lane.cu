// Threads past the end return, and the warp sum then shuffles values from their lanes.
#include <stdio.h>

__global__ void total(int *sum, int n)
{
    int t = threadIdx.x;
#ifndef FIXED
    if (t >= n)
        return;
#endif
    int x = t < n ? t : 0;
    for (int gap = 16; gap > 0; gap /= 2)
        x += __shfl_down_sync(0xffffffff, x, gap); // FAULT
    if (t == 0)
        *sum = x;
}

int main(void)
{
    int sum = 0, *d_sum;
    cudaMalloc(&d_sum, sizeof sum);
    total<<<1, 32>>>(d_sum, 20);
    cudaMemcpy(&sum, d_sum, sizeof sum, cudaMemcpyDeviceToHost);
    cudaFree(d_sum);

    int bad = sum != 190;
    puts(bad ? "wrong" : "ok");
    return bad;
}
