// A block counts into shared bins with atomics, without clearing them first.
#include <stdio.h>

__global__ void histogram(int *bins)
{
    __shared__ int own[16];
    int t = threadIdx.x;
#ifdef FIXED
    if (t < 16)
        own[t] = 0;
#endif
    __syncthreads();
    atomicAdd(&own[t % 16], 1); // FAULT
    __syncthreads();
    if (t < 16)
        atomicAdd(&bins[t], own[t]); // FAULT
}

int main(void)
{
    int bins[16] = {0}, *d_bins;
    cudaMalloc(&d_bins, sizeof bins);
    cudaMemset(d_bins, 0, sizeof bins);
    histogram<<<2, 64>>>(d_bins);
    cudaMemcpy(bins, d_bins, sizeof bins, cudaMemcpyDeviceToHost);
    cudaFree(d_bins);

    int bad = bins[3] != 8;
    puts(bad ? "wrong" : "ok");
    return bad;
}
