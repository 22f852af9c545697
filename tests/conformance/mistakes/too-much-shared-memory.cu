// The launch asks for shared memory for the whole array (64 KB) instead of one block's tile, above
// the 48 KB default.
#include <stdio.h>
#define N 16384
#define BLOCK 256

__global__ void swap_pairs(int *data)
{
    extern __shared__ int tile[];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    tile[t] = data[i];
    __syncthreads();
    data[i] = tile[t ^ 1];
}

int main(void)
{
    static int data[N];
    int *d_data;
    for (int i = 0; i < N; i++)
        data[i] = i;
    cudaMalloc(&d_data, sizeof data);
    cudaMemcpy(d_data, data, sizeof data, cudaMemcpyHostToDevice);
#ifdef FIXED
    size_t shared_bytes = BLOCK * sizeof(int);
#else
    size_t shared_bytes = N * sizeof(int);
#endif
    swap_pairs<<<N / BLOCK, BLOCK, shared_bytes>>>(d_data); // FAULT
    cudaMemcpy(data, d_data, sizeof data, cudaMemcpyDeviceToHost);
    cudaFree(d_data);

    int bad = 0;
    for (int i = 0; i < N; i++)
        if (data[i] != (i ^ 1))
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
