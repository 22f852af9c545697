// cudaMemset is given the number of elements, so only a quarter of the maxima start at zero.
#include <stdio.h>

__global__ void largest(int *best)
{
    atomicMax(&best[threadIdx.x % 32], threadIdx.x); // FAULT
}

int main(void)
{
    int best[32] = {0}, *d_best;
    cudaMalloc(&d_best, sizeof best);
#ifdef FIXED
    cudaMemset(d_best, 0, sizeof best);
#else
    cudaMemset(d_best, 0, 32); // FAULT
#endif
    largest<<<1, 128>>>(d_best);
    cudaMemcpy(best, d_best, sizeof best, cudaMemcpyDeviceToHost);
    cudaFree(d_best);

    int bad = best[31] != 127;
    puts(bad ? "wrong" : "ok");
    return bad;
}
