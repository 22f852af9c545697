// A struct is copied to the device while its pointer member still refers to host memory.
#include <stdio.h>
#include <stdlib.h>
#define N 128

struct Surface {
    int count;
    float *height;
};

__global__ void inflate(const Surface *s, float *out)
{
    int i = threadIdx.x;
    if (i < s->count)
        out[i] = 2.0f * s->height[i]; // FAULT
}

int main(void)
{
    float out[N] = {0}, *d_out;
    float *height = (float *)malloc(sizeof out);
    for (int i = 0; i < N; i++)
        height[i] = i;
    Surface surface = {N, height}, *d_surface;
#ifdef FIXED
    cudaMalloc(&surface.height, sizeof out);
    cudaMemcpy(surface.height, height, sizeof out, cudaMemcpyHostToDevice);
#endif
    cudaMalloc(&d_out, sizeof out);
    cudaMalloc(&d_surface, sizeof surface);
    cudaMemcpy(d_surface, &surface, sizeof surface, cudaMemcpyHostToDevice); // FAULT
    inflate<<<1, N>>>(d_surface, d_out);                                     // FAULT
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
#ifdef FIXED
    cudaFree(surface.height);
#endif
    cudaFree(d_surface);
    cudaFree(d_out);
    free(height);

    int bad = 0;
    for (int i = 0; i < N; i++)
        if (out[i] != 2.0f * i)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
