// The upload is given the address of the device pointer, as cudaMalloc was.
#include <stdio.h>

__global__ void twice(int *v)
{
    v[threadIdx.x] *= 2;
}

int main(void)
{
    int v[64], *d_v;
    for (int i = 0; i < 64; i++)
        v[i] = i;
    cudaMalloc(&d_v, sizeof v);
#ifdef FIXED
    cudaMemcpy(d_v, v, sizeof v, cudaMemcpyHostToDevice);
#else
    cudaMemcpy(&d_v, v, sizeof v, cudaMemcpyHostToDevice); // FAULT
#endif
    twice<<<1, 64>>>(d_v);
    cudaMemcpy(v, d_v, sizeof v, cudaMemcpyDeviceToHost);
    cudaFree(d_v);

    int bad = v[63] != 126;
    puts(bad ? "wrong" : "ok");
    return bad;
}
