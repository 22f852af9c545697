// The kernel writes only the flags that are set, and Thrust then adds up all of them.
#include <stdio.h>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#define N 1000

__global__ void mark(int *flags)
{
    if (threadIdx.x % 4 == 0)
        flags[threadIdx.x] = 1;
}

int main(void)
{
    int *d_flags;
    cudaMalloc(&d_flags, N * sizeof(int));
#ifdef FIXED
    cudaMemset(d_flags, 0, N * sizeof(int));
#endif
    mark<<<1, N>>>(d_flags);
    int count = thrust::reduce(thrust::device, d_flags, d_flags + N); // FAULT
    cudaFree(d_flags);

    int bad = count != N / 4;
    puts(bad ? "wrong" : "ok");
    return bad;
}
