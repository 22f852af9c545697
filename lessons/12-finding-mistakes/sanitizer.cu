/* Peaks, counted from a tile in shared memory. Read sanitizer.md first.
 *
 * Check with:  build/bin/warpup check 12-finding-mistakes/sanitizer */
#include "cuda_check.h"
#include "sanitizer.h"

enum { BLOCK_SIZE = 128 };

static __global__ void find_peaks(int *count, const float *samples, int n)
{
    __shared__ float tile[BLOCK_SIZE + 2]; // The block's samples, and one more at each end.
    int i = blockIdx.x * blockDim.x + threadIdx.x, t = threadIdx.x + 1;
    if (i < n)
        tile[t] = samples[i];
    if (t == 1 && i > 0)
        tile[0] = samples[i - 1];
    if (t == BLOCK_SIZE && i < n)
        tile[t + 1] = samples[i + 1];
    __syncwarp(); // The neighbours' slots have been filled.

    if (i > 0 && i < n - 1 && tile[t] > tile[t - 1] && tile[t] > tile[t + 1])
        atomicAdd(count, 1);
}

int count_peaks(const float *samples, int n)
{
    if (n == 0)
        return 0;
    float *d_samples;
    int *d_count, count = 0;
    CUDA_CHECK(cudaMalloc(&d_samples, n * sizeof *samples));
    CUDA_CHECK(cudaMalloc(&d_count, sizeof count));
    CUDA_CHECK(cudaMemcpy(d_samples, samples, n * sizeof *samples, cudaMemcpyHostToDevice));

    find_peaks<<<(n + BLOCK_SIZE - 1) / BLOCK_SIZE, BLOCK_SIZE>>>(d_count, d_samples, n);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaMemcpy(&count, d_count, sizeof count, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_count));
    CUDA_CHECK(cudaFree(d_samples));
    return count;
}
