// The first thread reads the slot before a shared tile, where another shared array lies.
#include <stdio.h>

__global__ void difference(int *out)
{
    __shared__ int weight[64], tile[64];
    int t = threadIdx.x;
    weight[t] = t + 1;
    tile[t] = t * t;
    __syncthreads();
#ifdef FIXED
    int left = t > 0 ? tile[t - 1] : 0;
#else
    int left = tile[t - 1]; // FAULT
#endif
    out[t] = (tile[t] - left) * weight[63 - t];
}

int main(void)
{
    int out[64] = {0}, *d_out;
    cudaMalloc(&d_out, sizeof out);
    difference<<<1, 64>>>(d_out);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_out);

    int bad = out[0] != 0 || out[63] != 125;
    puts(bad ? "wrong" : "ok");
    return bad;
}
