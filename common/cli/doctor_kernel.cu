/* What `warpup doctor` runs on each backend. It prints the sum of the squares below 1000. */
#include <stdio.h>

#include "cuda_check.h"

enum { N = 1000, BLOCK_SIZE = 128 };

__global__ void square(int *squares, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        squares[i] = i * i;
}

int main(void)
{
    int squares[N], *d_squares;
    CUDA_CHECK(cudaMalloc(&d_squares, sizeof squares));
    square<<<(N + BLOCK_SIZE - 1) / BLOCK_SIZE, BLOCK_SIZE>>>(d_squares, N);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(squares, d_squares, sizeof squares, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_squares));

    long sum = 0;
    for (int i = 0; i < N; i++)
        sum += squares[i];
    printf("%ld\n", sum);
    return 0;
}
