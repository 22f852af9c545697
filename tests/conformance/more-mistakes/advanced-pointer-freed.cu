// The pointer is moved along the buffer chunk by chunk, and freed where it ends up.
#include <stdio.h>

__global__ void fill(int *out)
{
    out[threadIdx.x] = threadIdx.x;
}

int main(void)
{
    int out[128] = {0}, *d_out;
    cudaMalloc(&d_out, sizeof out);
    for (int chunk = 0; chunk < 4; chunk++, d_out += 32) {
        fill<<<1, 32>>>(d_out);
        cudaMemcpy(out + 32 * chunk, d_out, 32 * sizeof(int), cudaMemcpyDeviceToHost);
    }
#ifdef FIXED
    d_out -= 128;
#endif
    cudaFree(d_out); // FAULT

    int bad = out[127] != 31;
    puts(bad ? "wrong" : "ok");
    return bad;
}
