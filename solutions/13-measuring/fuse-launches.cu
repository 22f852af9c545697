/* A whole flight in one launch, with a thread for each seed. */
#include "cuda_check.h"
#include "fuse-launches.h"

enum { BLOCK_SIZE = 128 };
enum { HEIGHT, SPEED, WEIGHT };

/* Where that field of seed i is. */
static __device__ int place_of(int field, int i, int n)
{
    return field * n + i;
}

/* No seed looks at another, so each can take all its steps without waiting for the rest. */
static __global__ void fly(float *seeds, float *records, const float *gusts, int step_count, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    // In variables, the seed stays in registers from the first step to the last.
    float height = seeds[place_of(HEIGHT, i, n)], speed = seeds[place_of(SPEED, i, n)];
    float weight = seeds[place_of(WEIGHT, i, n)], record = height;
    for (int step = 0; step < step_count; step++) {
        float slip = gusts[step] - speed;
        float drag = 2 * slip;
        speed += (drag - weight) * SEED_STEP;
        height += speed * SEED_STEP;
        height = fmaxf(height, 0);
        record = fmaxf(record, height);
    }
    seeds[place_of(HEIGHT, i, n)] = height;
    seeds[place_of(SPEED, i, n)] = speed;
    records[i] = record;
}

void fly_seeds(float *d_seeds, float *d_records, const float *d_gusts, int step_count, int n)
{
    if (n == 0)
        return;

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    fly<<<block_count, BLOCK_SIZE>>>(d_seeds, d_records, d_gusts, step_count, n);
    CUDA_CHECK(cudaGetLastError());
}
