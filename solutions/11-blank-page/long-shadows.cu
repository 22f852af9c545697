/* Shadows by a scan with fmaxf in place of +, and their total by a tree in each block. */
#include "cuda_check.h"
#include "long-shadows.h"

enum { BLOCK_SIZE = 128 };

/* The height up to which a plot stops the light. */
static __device__ float top_of(Plot plot)
{
    return plot.ground + plot.trees;
}

/* `edge` is the height of the shadow's edge over the plot. */
static __device__ float shade_on(Plot plot, float edge)
{
    return fmaxf(edge - plot.ground, 0);
}

/* What a plot adds to the total. */
static __device__ float cost_of(float shade)
{
    return shade;
}

/* Where the ray that just touches each plot entered, in the order in which the light meets them. */
static __global__ void find_rays(float *rays, const Plot *plots, float drop, int n)
{
    int step = blockIdx.x * blockDim.x + threadIdx.x;
    if (step >= n)
        return;
    int i = step;
    rays[step] = top_of(plots[i]) + (float)step * drop;
}

/* Replaces each value by the highest before it in its block, and keeps each block's highest. */
static __global__ void scan_blocks(float *values, float *block_highest, int n)
{
    __shared__ float highest[BLOCK_SIZE];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    highest[t] = i < n ? values[i] : -INFINITY;
    for (int reach = 1; reach < BLOCK_SIZE; reach *= 2) {
        __syncthreads(); // The slots that this round reads have been written.
        float earlier = t >= reach ? highest[t - reach] : -INFINITY;
        __syncthreads(); // They have been read, so they may be overwritten.
        highest[t] = fmaxf(highest[t], earlier);
    }
    __syncthreads(); // The slot before this thread's has its last value.

    // A maximum cannot be taken back as a sum can, so look one slot to the left.
    if (i < n)
        values[i] = t > 0 ? highest[t - 1] : -INFINITY;
    if (t == BLOCK_SIZE - 1)
        block_highest[blockIdx.x] = highest[t];
}

static __global__ void raise_blocks(float *values, const float *before_block, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        values[i] = fmaxf(values[i], before_block[blockIdx.x]);
}

static __global__ void find_shade(float *shade, float *total, const float *highest,
                                  const Plot *plots, float drop, int n)
{
    __shared__ float sums[BLOCK_SIZE];
    int t = threadIdx.x, step = blockIdx.x * blockDim.x + t;
    sums[t] = 0; // A spare thread stays for the barriers, and adds nothing.
    if (step < n) {
        int i = step;
        float own = shade_on(plots[i], highest[step] - (float)step * drop);
        shade[i] = own;
        sums[t] = cost_of(own);
    }
    for (int half = BLOCK_SIZE / 2; half > 0; half /= 2) {
        __syncthreads(); // The slots that this round reads have been written.
        if (t < half)
            sums[t] += sums[t + half];
    }
    if (t == 0)
        atomicAdd(total, sums[0]);
}

static int blocks_for(int n)
{
    return (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
}

/* Replaces each of n >= 1 values by the highest of all those before it. */
static void scan_highest(float *d_values, int n)
{
    int block_count = blocks_for(n);
    float *d_block_highest;
    CUDA_CHECK(cudaMalloc(&d_block_highest, block_count * sizeof(float)));
    scan_blocks<<<block_count, BLOCK_SIZE>>>(d_values, d_block_highest, n);
    CUDA_CHECK(cudaGetLastError());
    if (block_count > 1) {
        scan_highest(d_block_highest, block_count);
        raise_blocks<<<block_count, BLOCK_SIZE>>>(d_values, d_block_highest, n);
        CUDA_CHECK(cudaGetLastError());
    }
    CUDA_CHECK(cudaFree(d_block_highest));
}

void cast_shadows(float *d_shade, float *d_total, const Plot *d_plots, float drop, int n)
{
    CUDA_CHECK(cudaMemset(d_total, 0, sizeof *d_total));
    if (n == 0)
        return;

    float *d_rays;
    CUDA_CHECK(cudaMalloc(&d_rays, n * sizeof *d_rays));
    find_rays<<<blocks_for(n), BLOCK_SIZE>>>(d_rays, d_plots, drop, n);
    CUDA_CHECK(cudaGetLastError());
    scan_highest(d_rays, n);
    find_shade<<<blocks_for(n), BLOCK_SIZE>>>(d_shade, d_total, d_rays, d_plots, drop, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaFree(d_rays));
}
