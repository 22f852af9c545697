/* Each thread jumps to its own stretch of the original's random numbers. */
#include "cuda_check.h"
#include "skip-ahead.h"

enum { BLOCK_SIZE = 128 };

/* The state after draw_count more draws. */
static HOST_DEVICE uint64_t skip(uint64_t state, uint64_t draw_count)
{
    // In round r, a * state + c is a jump of 2^r draws.
    uint64_t a = MULTIPLIER, c = INCREMENT;
    for (; draw_count > 0; draw_count /= 2) {
        if (draw_count % 2)
            state = a * state + c;
        c = a * c + c; // It needs the old a.
        a = a * a;
    }
    return state;
}

/* Thread i kicks particle i. Each thread has its own copy of the state, as of any parameter. */
static __global__ void kick(float *x, int n, int kick_count, uint64_t state)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    state = skip(state, (uint64_t)i * kick_count);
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
