// A buffer-owning struct is passed by value, and the copy's destructor frees memory that main still
// uses.
#include <stdio.h>
#define N 128

struct Buffer {
    int *data;
    Buffer()
    {
        cudaMalloc(&data, N * sizeof(int));
    }
    ~Buffer()
    {
        cudaFree(data);
    } // FAULT
};

__global__ void number(int *out)
{
    out[threadIdx.x] = threadIdx.x + 1;
}

#ifdef FIXED
static void prepare(Buffer &b)
{
#else
static void prepare(Buffer b)
{
#endif
    number<<<1, N>>>(b.data);
    cudaDeviceSynchronize();
}

int main(void)
{
    int out[N] = {0};
    Buffer buffer;
    prepare(buffer);
    cudaMemcpy(out, buffer.data, sizeof out, cudaMemcpyDeviceToHost); // FAULT

    int bad = 0;
    for (int i = 0; i < N; i++)
        if (out[i] != i + 1)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
