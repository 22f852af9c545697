/* A balloon's flight, and its height at each reading. */
#include <math.h>

#include "cuda_check.h"
#include "measuring.h"

enum { BLOCK_SIZE = 256 };

/* Each step needs the one before, so there is work for one thread, and the CPU's is faster. */
static void fly(float *path, const float *lifts, int step_count)
{
    float height = 0, speed = 0;
    for (int k = 0; k < step_count; k++) {
        speed = (speed + lifts[k] * BALLOON_STEP) / (1 + sqrtf(speed) * BALLOON_STEP);
        height += speed * BALLOON_STEP;
        path[k] = height;
    }
}

__global__ void look_up(float *heights, const float *path, const float *times, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    int k = (int)times[i];
    heights[i] = path[k] + (times[i] - k) * (path[k + 1] - path[k]);
}

void place_readings(float *d_heights, float *d_path, const float *d_times, const float *lifts,
                    int step_count, int n)
{
    if (n == 0)
        return;

    size_t path_bytes = step_count * sizeof(float);
    float *path = (float *)malloc(path_bytes);
    if (!path)
        abort();
    fly(path, lifts, step_count);
    CUDA_CHECK(cudaMemcpy(d_path, path, path_bytes, cudaMemcpyHostToDevice));
    free(path);

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    look_up<<<block_count, BLOCK_SIZE>>>(d_heights, d_path, d_times, n);
    CUDA_CHECK(cudaGetLastError());
}
