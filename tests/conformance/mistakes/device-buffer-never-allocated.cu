// One of the two device arrays is declared but never allocated, so the kernel writes through a null
// pointer.
#include <stdio.h>
#define N 128

static float *d_height, *d_speed;

__global__ void drop(float *height, float *speed)
{
    int i = threadIdx.x;
    height[i] = 100.0f - i;
    speed[i] = 2.0f * i; // FAULT
}

int main(void)
{
    float height[N] = {0}, speed[N] = {0};
    cudaMalloc(&d_height, sizeof height);
#ifdef FIXED
    cudaMalloc(&d_speed, sizeof speed);
#endif
    drop<<<1, N>>>(d_height, d_speed); // FAULT
    cudaMemcpy(height, d_height, sizeof height, cudaMemcpyDeviceToHost);
    cudaMemcpy(speed, d_speed, sizeof speed, cudaMemcpyDeviceToHost);
    cudaFree(d_height);
    cudaFree(d_speed);

    int bad = 0;
    for (int i = 0; i < N; i++)
        if (height[i] != 100.0f - i || speed[i] != 2.0f * i)
            bad = 1;
    puts(bad ? "wrong" : "ok");
    return bad;
}
