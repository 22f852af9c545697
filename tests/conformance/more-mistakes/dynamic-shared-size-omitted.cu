// The kernel uses extern shared memory, and the launch gives it none.
#include <stdio.h>

__global__ void reverse(int *out)
{
    extern __shared__ int s[];
    s[threadIdx.x] = threadIdx.x; // FAULT
    __syncthreads();
    out[threadIdx.x] = s[63 - threadIdx.x];
}

int main(void)
{
    int out[64] = {0}, *d_out;
    cudaMalloc(&d_out, sizeof out);
#ifdef FIXED
    reverse<<<1, 64, sizeof out>>>(d_out);
#else
    reverse<<<1, 64>>>(d_out); // FAULT
#endif
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_out);

    int bad = out[0] != 63;
    puts(bad ? "wrong" : "ok");
    return bad;
}
