// The pinned staging buffer is refilled while the upload of the previous chunk may still be reading
// it.
#include <stdio.h>

int main(void)
{
    int out[256] = {0}, *staging, *d_all;
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    cudaMallocHost(&staging, 64 * sizeof(int));
    cudaMalloc(&d_all, sizeof out);
    for (int chunk = 0; chunk < 4; chunk++) {
        for (int i = 0; i < 64; i++)
            staging[i] = chunk * 64 + i;                               // FAULT
        cudaMemcpyAsync(d_all + chunk * 64, staging, 64 * sizeof(int), // FAULT
                        cudaMemcpyHostToDevice, stream);
#ifdef FIXED
        cudaStreamSynchronize(stream);
#endif
    }
    cudaMemcpy(out, d_all, sizeof out, cudaMemcpyDeviceToHost);
    cudaFree(d_all);
    cudaFreeHost(staging);
    cudaStreamDestroy(stream);

    int bad = out[5] != 5;
    puts(bad ? "wrong" : "ok");
    return bad;
}
