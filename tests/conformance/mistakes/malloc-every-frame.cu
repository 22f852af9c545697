// The per-frame function allocates a device buffer on every call and never frees it.
#include <stdio.h>
#define N 256
#define FRAMES 10

__global__ void brighten(int *pixels)
{
    pixels[threadIdx.x] += 3;
}

static void next_frame(int *pixels)
{
    int *d_pixels;
    cudaMalloc(&d_pixels, N * sizeof(int)); // FAULT
    cudaMemcpy(d_pixels, pixels, N * sizeof(int), cudaMemcpyHostToDevice);
    brighten<<<1, N>>>(d_pixels);
    cudaMemcpy(pixels, d_pixels, N * sizeof(int), cudaMemcpyDeviceToHost);
#ifdef FIXED
    cudaFree(d_pixels);
#endif
}

int main(void)
{
    int pixels[N];
    for (int i = 0; i < N; i++)
        pixels[i] = i;
    for (int f = 0; f < FRAMES; f++)
        next_frame(pixels);

    int bad = 0;
    for (int i = 0; i < N; i++)
        if (pixels[i] != i + 3 * FRAMES)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
