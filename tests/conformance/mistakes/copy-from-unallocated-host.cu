// The host pointer used as the source of the upload was declared but never given any memory.
#include <stdio.h>
#include <stdlib.h>
#define N 128

static float *altitude;

__global__ void climb(float *alt)
{
    alt[threadIdx.x] += 0.5f * threadIdx.x;
}

int main(void)
{
    float out[N] = {0}, *d_alt;
#ifdef FIXED
    altitude = (float *)calloc(N, sizeof(float));
#endif
    cudaMalloc(&d_alt, sizeof out);
    cudaMemcpy(d_alt, altitude, sizeof out, cudaMemcpyHostToDevice); // FAULT
    climb<<<1, N>>>(d_alt);
    cudaMemcpy(out, d_alt, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_alt);
    free(altitude);

    int bad = 0;
    for (int i = 0; i < N; i++)
        if (out[i] != 0.5f * i)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
