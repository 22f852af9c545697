// A single-warp reduction relies on the lanes running in lockstep and leaves out __syncwarp between
// steps.
#include <stdio.h>

__global__ void warp_sum(const int *in, int *sum)
{
    __shared__ volatile int part[32];
    int lane = threadIdx.x;
    part[lane] = in[lane];
    __syncwarp();
    for (int gap = 16; gap > 0; gap /= 2) {
        if (lane < gap)
            part[lane] = part[lane] + part[lane + gap]; // FAULT
#ifdef FIXED
        __syncwarp();
#endif
    }
    if (lane == 0)
        *sum = part[0];
}

int main(void)
{
    int in[32], sum = 0, *d_in, *d_sum;
    for (int i = 0; i < 32; i++)
        in[i] = i + 1;
    cudaMalloc(&d_in, sizeof in);
    cudaMalloc(&d_sum, sizeof sum);
    cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice);
    warp_sum<<<1, 32>>>(d_in, d_sum);
    cudaMemcpy(&sum, d_sum, sizeof sum, cudaMemcpyDeviceToHost);
    cudaFree(d_in);
    cudaFree(d_sum);

    int bad = sum != 32 * 33 / 2;
    puts(bad ? "wrong" : "ok");
    return bad;
}
