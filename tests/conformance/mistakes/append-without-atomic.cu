// Threads append to a list by bumping a plain counter, so many of them claim the same slot.
#include <stdio.h>
#define N 512

__global__ void keep_multiples(int *list, int *count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i % 4 != 0)
        return;
#ifdef FIXED
    int slot = atomicAdd(count, 1);
#else
    int slot = (*count)++; // FAULT
#endif
    list[slot] = i; // FAULT
}

int main(void)
{
    int list[N] = {0}, seen[N] = {0}, count = 0, *d_list, *d_count;
    cudaMalloc(&d_list, sizeof list);
    cudaMalloc(&d_count, sizeof count);
    cudaMemset(d_list, 0, sizeof list);
    cudaMemset(d_count, 0, sizeof count);
    keep_multiples<<<N / 128, 128>>>(d_list, d_count);
    cudaMemcpy(&count, d_count, sizeof count, cudaMemcpyDeviceToHost);
    cudaMemcpy(list, d_list, sizeof list, cudaMemcpyDeviceToHost);
    cudaFree(d_list);
    cudaFree(d_count);
    for (int k = 0; k < count; k++)
        seen[list[k]]++;

    int bad = 0;
    for (int i = 0; i < N; i++)
        if (seen[i] != (i % 4 == 0))
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
