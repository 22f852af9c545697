// The buffer is freed at the end of the first round, and the second round launches on it again.
#include <stdio.h>
#define N 128

__global__ void multiples(int *out, int factor)
{
    out[threadIdx.x] = factor * threadIdx.x; // FAULT
}

int main(void)
{
    int out[N] = {0}, *d_out;
    cudaMalloc(&d_out, sizeof out);
    for (int round = 1; round <= 2; round++) {
        multiples<<<1, N>>>(d_out, round);                          // FAULT
        cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost); // FAULT
#ifdef FIXED
    }
    cudaFree(d_out);
#else
        cudaFree(d_out);
    }
#endif

    int bad = 0;
    for (int i = 0; i < N; i++)
        if (out[i] != 2 * i)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
