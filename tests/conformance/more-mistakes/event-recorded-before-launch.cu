// The event that the download waits for is recorded before the kernel, not after it.
#include <stdio.h>

__global__ void fill(int *out)
{
    out[threadIdx.x] = threadIdx.x; // FAULT
}

int main(void)
{
    int *out, *d_out;
    cudaStream_t work, down;
    cudaEvent_t done;
    cudaStreamCreate(&work);
    cudaStreamCreate(&down);
    cudaEventCreate(&done);
    cudaMallocHost(&out, 64 * sizeof(int));
    cudaMalloc(&d_out, 64 * sizeof(int));
    cudaEventRecord(done, work);
    fill<<<1, 64, 0, work>>>(d_out); // FAULT
#ifdef FIXED
    cudaEventRecord(done, work);
#endif
    cudaStreamWaitEvent(down, done);
    cudaMemcpyAsync(out, d_out, 64 * sizeof(int), cudaMemcpyDeviceToHost, down); // FAULT
    cudaDeviceSynchronize();
    int last = out[63];
    cudaFree(d_out);
    cudaFreeHost(out);

    int bad = last != 63;
    puts(bad ? "wrong" : "ok");
    return bad;
}
