/* Every particle gets the same kicks. Read skip-ahead.md first.
 *
 * Check with:  build/bin/warpup check 15-cells-and-histograms/skip-ahead */
#include "cuda_check.h"
#include "skip-ahead.h"

enum { BLOCK_SIZE = 128 };

/* The state after draw_count more draws. */
static HOST_DEVICE uint64_t skip(uint64_t state, uint64_t draw_count)
{
    // TODO: This makes every draw. Get there in one round for each bit of draw_count.
    for (uint64_t k = 0; k < draw_count; k++)
        draw(&state);
    return state;
}

/* Thread i kicks particle i. Each thread has its own copy of the state, as of any parameter. */
static __global__ void kick(float *x, int n, int kick_count, uint64_t state)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    // TODO: What was the state in the original, when it came to particle i?
    float position = x[i];
    for (int k = 0; k < kick_count; k++)
        position += draw(&state);
    x[i] = position;
}

uint64_t shake(float *d_x, int n, int kick_count, uint64_t state)
{
    if (n == 0)
        return state; // A launch of no blocks is an error.

    kick<<<(n + BLOCK_SIZE - 1) / BLOCK_SIZE, BLOCK_SIZE>>>(d_x, n, kick_count, state);
    CUDA_CHECK(cudaGetLastError());
    return skip(state, (uint64_t)n * kick_count);
}
