// A short buffer is cleared with the length of a longer one, which silently wipes the next
// allocation.
#include <stdio.h>
#define BINS 128
#define N 256

__global__ void clear(int *buffer, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        buffer[i] = 0; // FAULT
}

int main(void)
{
    int samples[N], *d_bins, *d_samples;
    for (int i = 0; i < N; i++)
        samples[i] = i + 1;
    cudaMalloc(&d_bins, BINS * sizeof(int));
    cudaMalloc(&d_samples, sizeof samples);
    cudaMemcpy(d_samples, samples, sizeof samples, cudaMemcpyHostToDevice);
#ifdef FIXED
    clear<<<2, 128>>>(d_bins, BINS);
#else
    clear<<<2, 128>>>(d_bins, N); // FAULT
#endif
    cudaMemcpy(samples, d_samples, sizeof samples, cudaMemcpyDeviceToHost);
    cudaFree(d_bins);
    cudaFree(d_samples);

    int bad = 0;
    for (int i = 0; i < N; i++)
        if (samples[i] != i + 1)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
