// A thread that finds the list full returns without releasing the lock.
#include <stdio.h>

__device__ int lock, length;

__global__ void append(int *list)
{
    while (atomicCAS(&lock, 0, 1) != 0) { // FAULT
    }
    __threadfence();
#ifndef FIXED
    if (length == 10)
        return;
#endif
    if (length < 10)
        list[length++] = 1;
    __threadfence();
    atomicExch(&lock, 0);
}

int main(void)
{
    int list[10] = {0}, *d_list;
    cudaMalloc(&d_list, sizeof list);
    append<<<8, 64>>>(d_list);
    cudaMemcpy(list, d_list, sizeof list, cudaMemcpyDeviceToHost);
    cudaFree(d_list);

    int bad = list[9] != 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
