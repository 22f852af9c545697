// The reduction's barrier sits inside the test that picks the working threads.
#include <stdio.h>

__global__ void total(int *out)
{
    __shared__ int part[128];
    int t = threadIdx.x;
    part[t] = t;
    __syncthreads();
    for (int gap = blockDim.x / 2; gap > 0; gap /= 2) {
        if (t < gap) {
            part[t] += part[t + gap];
#ifndef FIXED
            __syncthreads(); // FAULT
#endif
        }
#ifdef FIXED
        __syncthreads();
#endif
    }
    __syncthreads(); // FAULT
    out[t] = part[0];
}

int main(void)
{
    int out[128] = {0}, *d_out;
    cudaMalloc(&d_out, sizeof out);
    total<<<1, 128>>>(d_out);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_out);

    int bad = out[127] != 8128;
    puts(bad ? "wrong" : "ok");
    return bad;
}
