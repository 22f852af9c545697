// The kernel is given the address of a local variable of main as its counter.
#include <stdio.h>

__global__ void count_even(int *count)
{
    if (threadIdx.x % 2 == 0)
        atomicAdd(count, 1); // FAULT
}

int main(void)
{
    int count = 0, *d_count;
    cudaMalloc(&d_count, sizeof count);
    cudaMemset(d_count, 0, sizeof count);
#ifdef FIXED
    count_even<<<1, 64>>>(d_count);
#else
    count_even<<<1, 64>>>(&count); // FAULT
#endif
    cudaMemcpy(&count, d_count, sizeof count, cudaMemcpyDeviceToHost);
    cudaFree(d_count);

    int bad = count != 32;
    puts(bad ? "wrong" : "ok");
    return bad;
}
