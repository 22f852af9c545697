// malloc was replaced by cudaMallocHost, but the matching free was left as it was.
#include <stdio.h>
#include <stdlib.h>
#define N 256

__global__ void cubes(int *out)
{
    int i = threadIdx.x;
    out[i] = i * i * i;
}

int main(void)
{
    int *out, *d_out, bad = 0;
    cudaMallocHost(&out, N * sizeof(int));
    cudaMalloc(&d_out, N * sizeof(int));
    cubes<<<1, N>>>(d_out);
    cudaMemcpy(out, d_out, N * sizeof(int), cudaMemcpyDeviceToHost);
    for (int i = 0; i < N; i++)
        if (out[i] != i * i * i)
            bad = 1;
    cudaFree(d_out);
#ifdef FIXED
    cudaFreeHost(out);
#else
    free(out); // FAULT
#endif
    puts(bad ? "wrong" : "ok");
    return bad;
}
