// cudaMalloc runs on the host, so it sets the stand-in of a __device__ pointer and not the pointer.
// The mended twin also writes device variables in every way that is allowed.
#include <stdio.h>

__device__ int *buffer;
__device__ int call_count;
__managed__ int first_value;

// nvcc warns about the host's version of this, which nothing calls.
__host__ __device__ void count_call(void)
{
    call_count = 1;
}

__global__ void fill(void)
{
    buffer[threadIdx.x] = first_value + threadIdx.x;
    count_call();
}

int main(void)
{
    int out[32] = {0}, *d_buffer = NULL;
    first_value = 10;
#ifdef FIXED
    cudaMalloc(&d_buffer, sizeof out);
    cudaMemcpyToSymbol(buffer, &d_buffer, sizeof d_buffer);
#else
    cudaMalloc(&buffer, sizeof out);
#endif
    fill<<<1, 32>>>(); // FAULT
    cudaMemcpyFromSymbol(&d_buffer, buffer, sizeof d_buffer);
    cudaMemcpy(out, d_buffer, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_buffer);

    puts(out[31] == 41 ? "ok" : "wrong");
    return out[31] != 41;
}
