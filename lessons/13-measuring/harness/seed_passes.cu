/* The first port that comes to mind: a kernel for each loop of fuse-launches.original.c. */
#include "cuda_check.h"
#include "fuse-launches.h"

enum { BLOCK_SIZE = 128 };

static __global__ void blow(float *speeds, const float *weights, const float *gust, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        speeds[i] += (2 * (*gust - speeds[i]) - weights[i]) * SEED_STEP;
}

static __global__ void move(float *heights, const float *speeds, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        heights[i] = fmaxf(heights[i] + speeds[i] * SEED_STEP, 0);
}

static __global__ void note(float *records, const float *heights, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        records[i] = fmaxf(records[i], heights[i]);
}

void fly_seeds(float *d_seeds, float *d_records, const float *d_gusts, int step_count, int n)
{
    float *d_heights = d_seeds, *d_speeds = d_seeds + n, *d_weights = d_speeds + n;
    CUDA_CHECK(cudaMemcpy(d_records, d_heights, n * sizeof(float), cudaMemcpyDeviceToDevice));
    int block_count = n / BLOCK_SIZE + 1;
    for (int step = 0; step < step_count; step++) {
        blow<<<block_count, BLOCK_SIZE>>>(d_speeds, d_weights, d_gusts + step, n);
        move<<<block_count, BLOCK_SIZE>>>(d_heights, d_speeds, n);
        note<<<block_count, BLOCK_SIZE>>>(d_records, d_heights, n);
    }
    CUDA_CHECK(cudaGetLastError());
}
