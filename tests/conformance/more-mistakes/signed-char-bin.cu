// A histogram is indexed by a signed char, which is negative for half of the byte values.
#include <stdio.h>

__global__ void histogram(const signed char *text, int *bins)
{
#ifdef FIXED
    atomicAdd(&bins[(unsigned char)text[threadIdx.x]], 1);
#else
    atomicAdd(&bins[text[threadIdx.x]], 1); // FAULT
#endif
}

int main(void)
{
    signed char text[256], *d_text;
    int bins[256] = {0}, *d_bins;
    for (int i = 0; i < 256; i++)
        text[i] = i;
    cudaMalloc(&d_text, sizeof text);
    cudaMalloc(&d_bins, sizeof bins);
    cudaMemcpy(d_text, text, sizeof text, cudaMemcpyHostToDevice);
    cudaMemset(d_bins, 0, sizeof bins);
    histogram<<<1, 256>>>(d_text, d_bins);
    cudaMemcpy(bins, d_bins, sizeof bins, cudaMemcpyDeviceToHost);
    cudaFree(d_text);
    cudaFree(d_bins);

    int bad = bins[200] != 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
