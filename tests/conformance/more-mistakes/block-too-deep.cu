// A block of 512 threads puts 128 of them along z, where the limit is 64.
#include <stdio.h>

__global__ void count(int *total)
{
    atomicAdd(total, 1);
}

int main(void)
{
    int total = 0, *d_total;
    cudaMalloc(&d_total, sizeof total);
    cudaMemset(d_total, 0, sizeof total);
#ifdef FIXED
    count<<<1, dim3(128, 2, 2)>>>(d_total);
#else
    count<<<1, dim3(2, 2, 128)>>>(d_total); // FAULT
#endif
    cudaMemcpy(&total, d_total, sizeof total, cudaMemcpyDeviceToHost);
    cudaFree(d_total);

    int bad = total != 512;
    puts(bad ? "wrong" : "ok");
    return bad;
}
