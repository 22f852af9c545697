// The reduction goes on while the gap is at least zero, and halving keeps it there.
#include <stdio.h>

__global__ void total(int *sum)
{
    __shared__ int part[256];
    int t = threadIdx.x;
    part[t] = t;
#ifdef FIXED
    for (int gap = 128; gap > 0; gap /= 2) {
#else
    for (int gap = 128; gap >= 0; gap /= 2) { // FAULT
#endif
        __syncthreads(); // FAULT
        if (t < gap)
            part[t] += part[t + gap]; // FAULT
    }
    if (t == 0)
        sum[blockIdx.x] = part[0];
}

int main(void)
{
    int sum[64] = {0}, *d_sum;
    cudaMalloc(&d_sum, sizeof sum);
    total<<<64, 256>>>(d_sum);
    cudaMemcpy(sum, d_sum, sizeof sum, cudaMemcpyDeviceToHost);
    cudaFree(d_sum);

    int bad = sum[0] != 32640;
    puts(bad ? "wrong" : "ok");
    return bad;
}
