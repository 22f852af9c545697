// The input is uploaded in one stream and used in another, with nothing making the second wait for
// the first.
#include <stdio.h>
#define N 4096

__global__ void add_one(const int *in, int *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[i] + 1; // FAULT
}

int main(void)
{
    int out[N] = {0}, *in, *d_in, *d_out;
    cudaStream_t upload, compute;
    cudaStreamCreate(&upload);
    cudaStreamCreate(&compute);
    cudaMallocHost(&in, sizeof out);
    for (int i = 0; i < N; i++)
        in[i] = 2 * i;
    cudaMalloc(&d_in, sizeof out);
    cudaMalloc(&d_out, sizeof out);
    cudaMemcpyAsync(d_in, in, sizeof out, cudaMemcpyHostToDevice, upload); // FAULT
#ifdef FIXED
    cudaStreamSynchronize(upload);
#endif
    add_one<<<N / 256, 256, 0, compute>>>(d_in, d_out); // FAULT
    cudaDeviceSynchronize();
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_in);
    cudaFree(d_out);
    cudaFreeHost(in);
    cudaStreamDestroy(upload);
    cudaStreamDestroy(compute);

    int bad = 0;
    for (int i = 0; i < N; i++)
        if (out[i] != 2 * i + 1)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
