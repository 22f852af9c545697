// An array of structs is uploaded as if each element were a single float, so most of it never
// arrives.
#include <stdio.h>
#define N 128

struct Spark {
    float x, y, dx, dy;
};

__global__ void next_height(const Spark *sparks, float *y)
{
    int i = threadIdx.x;
    y[i] = sparks[i].y + sparks[i].dy; // FAULT
}

int main(void)
{
    Spark sparks[N], *d_sparks;
    float y[N] = {0}, *d_y;
    for (int i = 0; i < N; i++)
        sparks[i] = {0.0f, (float)i, 0.0f, 0.5f};
    cudaMalloc(&d_sparks, N * sizeof(Spark));
    cudaMalloc(&d_y, sizeof y);
#ifdef FIXED
    cudaMemcpy(d_sparks, sparks, N * sizeof(Spark), cudaMemcpyHostToDevice);
#else
    cudaMemcpy(d_sparks, sparks, N * sizeof(float), cudaMemcpyHostToDevice); // FAULT
#endif
    next_height<<<1, N>>>(d_sparks, d_y);
    cudaMemcpy(y, d_y, sizeof y, cudaMemcpyDeviceToHost);
    cudaFree(d_sparks);
    cudaFree(d_y);

    int bad = 0;
    for (int i = 0; i < N; i++)
        if (y[i] != i + 0.5f)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
