// The shared array has 128 slots although the block that indexes it has 256 threads.
#include <stdio.h>
#define N 256
#ifdef FIXED
#define SLOTS N
#else
#define SLOTS 128
#endif

__global__ void mirror(int *data)
{
    __shared__ int stage[SLOTS];
    int t = threadIdx.x;
    stage[t] = data[t]; // FAULT
    __syncthreads();
    data[t] = stage[blockDim.x - 1 - t]; // FAULT
}

int main(void)
{
    int data[N], *d_data;
    for (int i = 0; i < N; i++)
        data[i] = i;
    cudaMalloc(&d_data, sizeof data);
    cudaMemcpy(d_data, data, sizeof data, cudaMemcpyHostToDevice);
    mirror<<<1, N>>>(d_data);
    cudaMemcpy(data, d_data, sizeof data, cudaMemcpyDeviceToHost);
    cudaFree(d_data);

    int bad = 0;
    for (int i = 0; i < N; i++)
        if (data[i] != N - 1 - i)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
