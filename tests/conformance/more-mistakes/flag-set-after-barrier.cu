// One thread waits for a flag before the barrier, and the thread that sets it does so only after
// the barrier.
#include <stdio.h>

__device__ int flag;

__global__ void meet(int *out)
{
#ifdef FIXED
    if (threadIdx.x == 40)
        atomicExch(&flag, 1);
#endif
    if (threadIdx.x == 0)
        while (atomicAdd(&flag, 0) == 0) { // FAULT
        }
    __syncthreads(); // FAULT
    if (threadIdx.x == 40)
        atomicExch(&flag, 1);
    out[threadIdx.x] = 1;
}

int main(void)
{
    int out[64] = {0}, *d_out;
    cudaMalloc(&d_out, sizeof out);
    meet<<<1, 64>>>(d_out);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_out);

    int bad = out[0] != 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
