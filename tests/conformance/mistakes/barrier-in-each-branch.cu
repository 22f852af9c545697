// The two halves of the block wait at two different barriers, one in each arm of an if.
#include <stdio.h>
#define HALF 64
#define N (2 * HALF)

__global__ void hand_over(int *out)
{
    __shared__ int box[HALF];
    int t = threadIdx.x;
    if (t < HALF)
        box[t] = 5 * t;
#ifdef FIXED
    __syncthreads();
#endif
    if (t < HALF) {
        out[t] = -1;
#ifndef FIXED
        __syncthreads(); // FAULT
#endif
    } else {
#ifndef FIXED
        __syncthreads(); // FAULT
#endif
        out[t] = box[t - HALF];
    }
}

int main(void)
{
    int out[N] = {0}, *d_out;
    cudaMalloc(&d_out, sizeof out);
    hand_over<<<1, N>>>(d_out);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_out);

    int bad = 0;
    for (int i = 0; i < N; i++)
        if (out[i] != (i < HALF ? -1 : 5 * (i - HALF)))
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
