/* A sum with a thread for each value. It is right, but slow. Read fast-total.md first.
 *
 * Check with:  warpup check 14-tiles-and-reuse/fast-total */
#include "cuda_check.h"
#include "fast.h"

enum { BLOCK_SIZE = 256 };

/* Each block leaves the sum of its values in totals[blockIdx.x]. */
static __global__ void add_up(float *totals, const float *values, int n)
{
    // TODO: Let a thread add many values in a register, before it meets any other thread.
    __shared__ float sums[BLOCK_SIZE];
    int t = threadIdx.x, i = blockIdx.x * BLOCK_SIZE + t;
    sums[t] = i < n ? values[i] : 0;
    for (int half = BLOCK_SIZE / 2; half > 0; half /= 2) {
        __syncthreads(); // The sums of the round before are there.
        if (t < half)
            sums[t] += sums[t + half];
    }
    if (t == 0)
        totals[blockIdx.x] = sums[0];
}

static int count_blocks(int n)
{
    return n / BLOCK_SIZE + 1;
}

size_t total_scratch_bytes(int n)
{
    return 2 * count_blocks(n) * sizeof(float); // Enough for all the rounds together.
}

void total_fast(float *d_total, const float *d_values, int n, void *d_scratch)
{
    // TODO: Launch no more than some thousands of blocks, so that two rounds are always enough.
    float *d_sums = (float *)d_scratch;
    while (n > BLOCK_SIZE) {
        add_up<<<count_blocks(n), BLOCK_SIZE>>>(d_sums, d_values, n);
        n = count_blocks(n);
        d_values = d_sums;
        d_sums += n;
    }
    add_up<<<1, BLOCK_SIZE>>>(d_total, d_values, n);
    CUDA_CHECK(cudaGetLastError());
}
