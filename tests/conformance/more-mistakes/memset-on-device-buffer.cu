// A device buffer is cleared with the C library's memset.
#include <stdio.h>
#include <string.h>

__global__ void count(int *bins)
{
    atomicAdd(&bins[threadIdx.x % 100], 1);
}

int main(void)
{
    int bins[100], *d_bins;
    cudaMalloc(&d_bins, sizeof bins);
#ifdef FIXED
    cudaMemset(d_bins, 0, sizeof bins);
#else
    memset(d_bins, 0, sizeof bins); // FAULT
#endif
    count<<<1, 200>>>(d_bins);
    cudaMemcpy(bins, d_bins, sizeof bins, cudaMemcpyDeviceToHost);
    cudaFree(d_bins);

    int bad = bins[7] != 2;
    puts(bad ? "wrong" : "ok");
    return bad;
}
