// A negative length makes cudaMalloc fail, nobody checks, and the kernel gets a null pointer.
#include <stdio.h>
#define N 200

__global__ void years(int *out, int first)
{
    out[threadIdx.x] = first + threadIdx.x; // FAULT
}

int main(void)
{
    int first = 1800, last = first + N;
    int out[N] = {0}, *d_out = NULL;
#ifdef FIXED
    int length = last - first;
#else
    int length = first - last;
#endif
    cudaMalloc(&d_out, length * sizeof(int)); // FAULT
    years<<<1, N>>>(d_out, first);            // FAULT
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_out);

    int bad = 0;
    for (int i = 0; i < N; i++)
        if (out[i] != first + i)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
