// cudaMemcpyToSymbol is given the address of the constant variable instead of the variable itself.
#include <stdio.h>
#define N 128

__constant__ int gain;

__global__ void amplify(int *out)
{
    out[threadIdx.x] = gain * threadIdx.x;
}

int main(void)
{
    int wanted = 6, out[N] = {0}, *d_out;
#ifdef FIXED
    cudaMemcpyToSymbol(gain, &wanted, sizeof wanted);
#else
    cudaMemcpyToSymbol(&gain, &wanted, sizeof wanted); // FAULT
#endif
    cudaMalloc(&d_out, sizeof out);
    amplify<<<1, N>>>(d_out);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_out);

    int bad = 0;
    for (int i = 0; i < N; i++)
        if (out[i] != wanted * i)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
