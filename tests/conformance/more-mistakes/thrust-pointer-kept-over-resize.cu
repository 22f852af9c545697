// A raw pointer is taken from a device vector, which then grows and moves.
#include <stdio.h>
#include <thrust/device_vector.h>

__global__ void number(int *out)
{
    out[threadIdx.x] = threadIdx.x; // FAULT
}

int main(void)
{
    thrust::device_vector<int> v(16);
    int *raw = thrust::raw_pointer_cast(v.data());
    v.resize(256);
#ifdef FIXED
    raw = thrust::raw_pointer_cast(v.data());
#endif
    number<<<1, 256>>>(raw);
    cudaDeviceSynchronize();

    int bad = v[255] != 255;
    puts(bad ? "wrong" : "ok");
    return bad;
}
