// The loop has a barrier after loading each tile, but none before the next load overwrites it.
#include <stdio.h>

__global__ void sum_tiles(int *out, int tiles)
{
    __shared__ int tile[64];
    int sum = 0;
    for (int k = 0; k < tiles; k++) {
        tile[threadIdx.x] = k + threadIdx.x; // FAULT
        __syncthreads();
        for (int j = 0; j < 64; j++)
            sum += tile[j]; // FAULT
#ifdef FIXED
        __syncthreads();
#endif
    }
    out[threadIdx.x] = sum;
}

int main(void)
{
    int out[64] = {0}, *d_out;
    cudaMalloc(&d_out, sizeof out);
    sum_tiles<<<1, 64>>>(d_out, 2);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_out);

    int bad = out[0] != 4096;
    puts(bad ? "wrong" : "ok");
    return bad;
}
