// The shuffle mask is two digits short, so lanes 24 to 31 call it without being named in it.
#include <stdio.h>
#ifdef FIXED
#define ALL_LANES 0xffffffffu
#else
#define ALL_LANES 0xffffffu
#endif

__global__ void subtract_first(int *data)
{
    int mine = data[threadIdx.x];
    int first = __shfl_sync(ALL_LANES, mine, 0); // FAULT
    data[threadIdx.x] = mine - first;
}

int main(void)
{
    int data[32], *d_data;
    for (int i = 0; i < 32; i++)
        data[i] = 500 + i;
    cudaMalloc(&d_data, sizeof data);
    cudaMemcpy(d_data, data, sizeof data, cudaMemcpyHostToDevice);
    subtract_first<<<1, 32>>>(d_data);
    cudaMemcpy(data, d_data, sizeof data, cudaMemcpyDeviceToHost);
    cudaFree(d_data);

    int bad = 0;
    for (int i = 0; i < 32; i++)
        if (data[i] != i)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
