// A size that is already in bytes is multiplied by sizeof again, so the copy is larger than both
// arrays.
#include <stdio.h>
#include <stdlib.h>
#define N 256

__global__ void decrement(int *data)
{
    data[threadIdx.x] -= 1;
}

int main(void)
{
    size_t size = N * sizeof(int);
    int *in = (int *)malloc(size), out[N] = {0}, *d_data;
    for (int i = 0; i < N; i++)
        in[i] = i + 1;
    cudaMalloc(&d_data, size);
#ifdef FIXED
    cudaMemcpy(d_data, in, size, cudaMemcpyHostToDevice);
#else
    cudaMemcpy(d_data, in, size * sizeof(int), cudaMemcpyHostToDevice); // FAULT
#endif
    decrement<<<1, N>>>(d_data);
    cudaMemcpy(out, d_data, size, cudaMemcpyDeviceToHost);
    cudaFree(d_data);
    free(in);

    int bad = 0;
    for (int i = 0; i < N; i++)
        if (out[i] != i)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
