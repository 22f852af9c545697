/* A histogram with a global atomic for each byte. It is right, but slow. Read fast-histogram.md
 * first.
 *
 * Check with:  warpup check 15-cells-and-histograms/fast-histogram */
#include "cuda_check.h"
#include "fast-histogram.h"

enum { BLOCK_SIZE = 256 };

// TODO: Count in shared memory, as in block-histogram.cu. Then load many bytes with each request,
//       and keep the lanes out of each other's banks.
static __global__ void count(int *bins, const unsigned char *bytes, int n)
{
    int i = blockIdx.x * BLOCK_SIZE + threadIdx.x;
    if (i < n)
        atomicAdd(&bins[bytes[i]], 1);
}

void count_bytes(int *d_bins, const unsigned char *d_bytes, int n)
{
    CUDA_CHECK(cudaMemsetAsync(d_bins, 0, BYTE_VALUES * sizeof(int)));
    count<<<n / BLOCK_SIZE + 1, BLOCK_SIZE>>>(d_bins, d_bytes, n);
    CUDA_CHECK(cudaGetLastError());
}
