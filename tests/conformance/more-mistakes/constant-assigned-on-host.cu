// The host fills a __constant__ table by assignment, which changes only its own stand-in.
#include <stdio.h>

__constant__ float weights[3];

__global__ void blend(float *out)
{
    *out = weights[0] + weights[1] + weights[2];
}

int main(void)
{
    const float chosen[3] = {0.25f, 0.5f, 0.25f};
#ifdef FIXED
    cudaMemcpyToSymbol(weights, chosen, sizeof chosen);
#else
    for (int i = 0; i < 3; i++)
        weights[i] = chosen[i];
#endif
    float *d_out, out;
    cudaMalloc(&d_out, sizeof out);
    blend<<<1, 1>>>(d_out); // FAULT
    cudaMemcpy(&out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_out);

    puts(out == 1.0f ? "ok" : "wrong");
    return out != 1.0f;
}
