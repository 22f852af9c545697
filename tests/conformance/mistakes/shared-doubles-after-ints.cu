// Dynamic shared memory is split into an odd number of ints followed by doubles, which leaves the
// doubles misaligned.
#include <stdio.h>
#define N 33

__global__ void gather(double *out, int n)
{
    extern __shared__ double pool[];
#ifdef FIXED
    double *value = pool;
    int *from = (int *)(value + n);
#else
    int *from = (int *)pool;
    double *value = (double *)(from + n);
#endif
    int t = threadIdx.x;
    from[t] = (t + 1) % n;
    value[t] = 0.25 * t; // FAULT
    __syncthreads();
    out[t] = value[from[t]]; // FAULT
}

int main(void)
{
    double out[N] = {0}, *d_out;
    cudaMalloc(&d_out, sizeof out);
    gather<<<1, N, N *(sizeof(int) + sizeof(double))>>>(d_out, N);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_out);

    int bad = 0;
    for (int i = 0; i < N; i++)
        if (out[i] != 0.25 * ((i + 1) % N))
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
