// The host checks a pinned buffer right after cudaMemcpyAsync, before the stream has delivered it.
#include <stdio.h>
#include <string.h>
#define N 4096

__global__ void ramp(int *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = i + 1;
}

int main(void)
{
    int *out, *d_out, bad = 0;
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    cudaMallocHost(&out, N * sizeof(int));
    memset(out, 0, N * sizeof(int));
    cudaMalloc(&d_out, N * sizeof(int));
    ramp<<<N / 256, 256, 0, stream>>>(d_out);
    cudaMemcpyAsync(out, d_out, N * sizeof(int), cudaMemcpyDeviceToHost, stream); // FAULT
#ifdef FIXED
    cudaStreamSynchronize(stream);
#endif
    for (int i = 0; i < N; i++)
        if (out[i] != i + 1) // FAULT
            bad = 1;
    cudaFree(d_out);
    cudaFreeHost(out);
    cudaStreamDestroy(stream);
    puts(bad ? "wrong" : "ok");
    return bad;
}
