/* A histogram whose speed does not depend on its data: each lane counts in a bank of its own. */
#include "cuda_check.h"
#include "fast-histogram.h"

// The file in steps/ sets this otherwise, to show what it gains.
#ifndef COPY_COUNT
#define COPY_COUNT 32
#endif

enum { BLOCK_SIZE = 1024, BLOCKS_PER_PROCESSOR = 2, CHUNK_BYTES = sizeof(uint4) };

static __global__ void __launch_bounds__(BLOCK_SIZE)
    count(int *bins, const unsigned char *__restrict__ bytes, int n)
{
    __shared__ int counts[BYTE_VALUES][COPY_COUNT]; // A copy's counters are all in one bank.
    int t = threadIdx.x, copy = t % COPY_COUNT, chunk_count = n / CHUNK_BYTES;
    for (int value = t / COPY_COUNT; value < BYTE_VALUES; value += BLOCK_SIZE / COPY_COUNT)
        counts[value][copy] = 0;
    __syncthreads(); // The counters are clear.

    // Atomics are still needed, since one lane of every warp uses the same copy.
    for (int i = blockIdx.x * BLOCK_SIZE + t; i < chunk_count; i += gridDim.x * BLOCK_SIZE) {
        uint4 chunk = ((const uint4 *)bytes)[i];
        unsigned words[] = {chunk.x, chunk.y, chunk.z, chunk.w};
        for (int k = 0; k < CHUNK_BYTES; k++)
            atomicAdd(&counts[(words[k / 4] >> (k % 4 * 8)) & 0xff][copy], 1);
    }
    if (blockIdx.x == 0 && t < n % CHUNK_BYTES)
        atomicAdd(&counts[bytes[chunk_count * CHUNK_BYTES + t]][copy], 1);
    __syncthreads(); // Every byte is counted.

    if (t < BYTE_VALUES) {
        int total = 0;
        for (int k = 0; k < COPY_COUNT; k++)
            total += counts[t][(copy + k) % COPY_COUNT]; // Each lane starts in another bank.
        atomicAdd(&bins[t], total);
    }
}

void count_bytes(int *d_bins, const unsigned char *d_bytes, int n)
{
    // Each block has 32 KB to clear and to add up, so launch only those that can run at once.
    int device, processor_count;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&processor_count, cudaDevAttrMultiProcessorCount, device));
    int block_count = min(n / CHUNK_BYTES / BLOCK_SIZE + 1, BLOCKS_PER_PROCESSOR * processor_count);

    CUDA_CHECK(cudaMemsetAsync(d_bins, 0, BYTE_VALUES * sizeof(int)));
    count<<<block_count, BLOCK_SIZE>>>(d_bins, d_bytes, n);
    CUDA_CHECK(cudaGetLastError());
}
