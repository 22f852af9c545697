// A __device__ array is named as a kernel argument, which passes the address of its host shadow.
#include <stdio.h>

__device__ int table[64];

__global__ void fill(int *out)
{
    out[threadIdx.x] = threadIdx.x; // FAULT
}

int main(void)
{
    int out[64] = {0};
#ifdef FIXED
    int *d_table;
    cudaGetSymbolAddress((void **)&d_table, table);
    fill<<<1, 64>>>(d_table);
#else
    fill<<<1, 64>>>(table); // FAULT
#endif
    cudaMemcpyFromSymbol(out, table, sizeof out);

    int bad = out[63] != 63;
    puts(bad ? "wrong" : "ok");
    return bad;
}
