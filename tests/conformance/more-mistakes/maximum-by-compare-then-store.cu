// Each block compares its value with the best so far and stores it if larger, without an atomic.
#include <stdio.h>

__global__ void largest(int *best)
{
    int mine = 100 - blockIdx.x;
#ifdef FIXED
    atomicMax(best, mine);
#else
    if (mine > *best) // FAULT
        *best = mine; // FAULT
#endif
}

int main(void)
{
    int best = 0, *d_best;
    cudaMalloc(&d_best, sizeof best);
    cudaMemset(d_best, 0, sizeof best);
    largest<<<3, 1>>>(d_best);
    cudaMemcpy(&best, d_best, sizeof best, cudaMemcpyDeviceToHost);
    cudaFree(d_best);

    int bad = best != 100;
    puts(bad ? "wrong" : "ok");
    return bad;
}
