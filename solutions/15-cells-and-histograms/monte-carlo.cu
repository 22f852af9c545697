/* Random walks, summed first by each thread, then by each warp, and then by atomics. */
#include "cuda_check.h"
#include "monte-carlo.h"
#include "philox.h"

// Enough blocks to keep a large card busy. More would only add atomics.
enum { BLOCK_SIZE = 128, MAX_BLOCK_COUNT = 1024, WARP_SIZE = 32 };

static __device__ double score_of_walk(const float *heat, Plate plate, unsigned seed, int walk)
{
    int x = plate.x, y = plate.y, step = 0;
    while (x > 0 && x < plate.width - 1 && y > 0 && y < plate.height - 1) {
        unsigned bits = random_bits(seed, walk, step++);
        x += (bits % 4 == 0) - (bits % 4 == 1);
        y += (bits % 4 == 2) - (bits % 4 == 3);
        x += x == 0; // The insulated side turns the walker back.
    }
    double temperature = heat[y * plate.width + x];
    return temperature;
}

/* Adds the values of a warp's lanes to the total. All 32 must call it. */
static __device__ void add_warp(double *total, double value)
{
    for (int half = WARP_SIZE / 2; half > 0; half /= 2)
        value += __shfl_down_sync(0xffffffff, value, half);
    if (threadIdx.x % WARP_SIZE == 0)
        atomicAdd(total, value);
}

/* A walk's random numbers come from its own number, so any thread may make any walk. */
static __global__ void make_walks(double *sums, const float *heat, Plate plate, unsigned seed,
                                  int n)
{
    int first = blockIdx.x * blockDim.x + threadIdx.x;
    double sum = 0, sum_of_squares = 0;
    for (int walk = first; walk < n; walk += gridDim.x * blockDim.x) {
        double score = score_of_walk(heat, plate, seed, walk);
        sum += score;
        sum_of_squares += score * score;
    }
    add_warp(&sums[0], sum);
    add_warp(&sums[1], sum_of_squares);
}

void sum_walks(double *d_sums, const float *d_heat, Plate plate, unsigned seed, int n)
{
    CUDA_CHECK(cudaMemset(d_sums, 0, 2 * sizeof(double)));
    int block_count = min(n / BLOCK_SIZE + 1, MAX_BLOCK_COUNT);
    make_walks<<<block_count, BLOCK_SIZE>>>(d_sums, d_heat, plate, seed, n);
    CUDA_CHECK(cudaGetLastError());
}
