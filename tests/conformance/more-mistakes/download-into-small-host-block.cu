// The host block is allocated by element count, and the download overruns it.
#include <stdio.h>
#include <stdlib.h>
#define N 256

__global__ void fill(int *out)
{
    out[threadIdx.x] = threadIdx.x;
}

int main(void)
{
#ifdef FIXED
    int *out = (int *)malloc(N * sizeof(int));
#else
    int *out = (int *)malloc(N);
#endif
    int *d_out;
    cudaMalloc(&d_out, N * sizeof(int));
    fill<<<1, N>>>(d_out);
    cudaMemcpy(out, d_out, N * sizeof(int), cudaMemcpyDeviceToHost); // FAULT
    int second = out[1];
    cudaFree(d_out);
    free(out);

    int bad = second != 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
