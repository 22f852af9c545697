// The first thread of the grid clears the total, trusting __syncthreads to hold back the other
// blocks.
#include <stdio.h>

__global__ void count(int *total)
{
#ifndef FIXED
    if (blockIdx.x == 0 && threadIdx.x == 0)
        *total = 0; // FAULT
    __syncthreads();
#endif
    atomicAdd(total, 1); // FAULT
}

int main(void)
{
    int total = 0, *d_total;
    cudaMalloc(&d_total, sizeof total);
#ifdef FIXED
    cudaMemset(d_total, 0, sizeof total);
#endif
    count<<<4, 64>>>(d_total);
    cudaMemcpy(&total, d_total, sizeof total, cudaMemcpyDeviceToHost);
    cudaFree(d_total);

    int bad = total != 256;
    puts(bad ? "wrong" : "ok");
    return bad;
}
