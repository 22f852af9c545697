// The upload names the device-to-host direction although its pointers go from host to device.
#include <stdio.h>
#define N 256

__global__ void twice(int *data)
{
    data[threadIdx.x] *= 2;
}

int main(void)
{
    int data[N], *d_data;
    for (int i = 0; i < N; i++)
        data[i] = i;
    cudaMalloc(&d_data, sizeof data);
#ifdef FIXED
    cudaMemcpy(d_data, data, sizeof data, cudaMemcpyHostToDevice);
#else
    cudaMemcpy(d_data, data, sizeof data, cudaMemcpyDeviceToHost); // FAULT
#endif
    twice<<<1, N>>>(d_data);
    cudaMemcpy(data, d_data, sizeof data, cudaMemcpyDeviceToHost);
    cudaFree(d_data);

    int bad = 0;
    for (int i = 0; i < N; i++)
        if (data[i] != 2 * i)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
