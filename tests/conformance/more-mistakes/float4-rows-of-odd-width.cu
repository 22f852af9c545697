// Rows of six floats are written as float4, so every second row starts off a 16-byte boundary.
#include <stdio.h>
#ifdef FIXED
#define STRIDE 8
#else
#define STRIDE 6
#endif

__global__ void fill(float *rows)
{
    *(float4 *)&rows[threadIdx.x * STRIDE] = make_float4(1, 2, 3, 4); // FAULT
}

int main(void)
{
    float rows[16 * STRIDE] = {0}, *d_rows;
    cudaMalloc(&d_rows, sizeof rows);
    fill<<<1, 16>>>(d_rows);
    cudaMemcpy(rows, d_rows, sizeof rows, cudaMemcpyDeviceToHost);
    cudaFree(d_rows);

    int bad = rows[STRIDE + 3] != 4;
    puts(bad ? "wrong" : "ok");
    return bad;
}
