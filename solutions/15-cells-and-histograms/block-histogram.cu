/* A histogram for each block in shared memory, added to the result once. */
#include "block-histogram.h"
#include "cuda_check.h"

enum { NO_BIN = -1 };
// A block pays for clearing and handing in its bins however few pixels it counts, so it gets many.
enum { BLOCK_SIZE = 256, PIXELS_PER_BLOCK = 16 * BLOCK_SIZE };

/* The bin of pixel i, of the n in the photo, or NO_BIN if it is left out. */
static __device__ int bin_of(const unsigned char *photo, int n, int i, int bin_count)
{
    int red = photo[3 * i], green = photo[3 * i + 1], blue = photo[3 * i + 2];
    if (red == 255 || green == 255 || blue == 255)
        return NO_BIN;
    int level = (red + 2 * green + blue) / 4;
    return level * bin_count / 256;
}

static __global__ void count_in_blocks(int *bins, int bin_count, const unsigned char *photo, int n)
{
    __shared__ int block_bins[MAX_BIN_COUNT];
    for (int b = threadIdx.x; b < bin_count; b += blockDim.x)
        block_bins[b] = 0;
    __syncthreads(); // Every bin is clear before anyone adds to it.

    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        int bin = bin_of(photo, n, i, bin_count);
        if (bin != NO_BIN)
            atomicAdd(&block_bins[bin], 1);
    }
    __syncthreads(); // Every pixel of the block is counted before a bin is handed in.

    for (int b = threadIdx.x; b < bin_count; b += blockDim.x)
        atomicAdd(&bins[b], block_bins[b]);
}

void count_levels(int *d_bins, int bin_count, const unsigned char *d_photo, int n)
{
    CUDA_CHECK(cudaMemset(d_bins, 0, bin_count * sizeof(int)));
    if (n == 0)
        return; // A launch of no blocks is an error.

    int block_count = (n + PIXELS_PER_BLOCK - 1) / PIXELS_PER_BLOCK;
    count_in_blocks<<<block_count, BLOCK_SIZE>>>(d_bins, bin_count, d_photo, n);
    CUDA_CHECK(cudaGetLastError());
}
