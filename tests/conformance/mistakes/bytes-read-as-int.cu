// A field inside packed five-byte records is read through an int pointer, which x86 allows and the
// GPU does not.
#include <stdio.h>
#include <string.h>
#define N 64
#define RECORD 5

__global__ void unpack(const unsigned char *bytes, int *out)
{
    const unsigned char *field = bytes + threadIdx.x * RECORD + 1;
#ifdef FIXED
    out[threadIdx.x] = field[0] | field[1] << 8 | field[2] << 16 | field[3] << 24;
#else
    out[threadIdx.x] = *(const int *)field; // FAULT
#endif
}

int main(void)
{
    unsigned char bytes[N * RECORD] = {0}, *d_bytes;
    int out[N] = {0}, *d_out;
    for (int i = 0; i < N; i++) {
        int value = 1000 * i;
        memcpy(bytes + i * RECORD + 1, &value, sizeof value);
    }
    cudaMalloc(&d_bytes, sizeof bytes);
    cudaMalloc(&d_out, sizeof out);
    cudaMemcpy(d_bytes, bytes, sizeof bytes, cudaMemcpyHostToDevice);
    unpack<<<1, N>>>(d_bytes, d_out);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_bytes);
    cudaFree(d_out);

    int bad = 0;
    for (int i = 0; i < N; i++)
        if (out[i] != 1000 * i)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
