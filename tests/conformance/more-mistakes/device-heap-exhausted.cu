// The threads ask the device heap for more than it holds, and use the result unchecked.
#include <stdio.h>

__global__ void scratch(int *out, int n)
{
    int *work = (int *)malloc(n * sizeof(int));
    for (int i = 0; i < 8; i++)
        work[i * threadIdx.x] = 5; // FAULT
    __syncthreads();
    out[threadIdx.x] = work[threadIdx.x];
    free(work);
}

int main(void)
{
    int out[32] = {0}, *d_out;
#ifdef FIXED
    cudaDeviceSetLimit(cudaLimitMallocHeapSize, 128 << 20);
#endif
    cudaMalloc(&d_out, sizeof out);
    scratch<<<1, 32>>>(d_out, 1 << 18);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_out);

    int bad = out[31] != 5;
    puts(bad ? "wrong" : "ok");
    return bad;
}
