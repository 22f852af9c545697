/* Scores for barometers, with a thread for each. */
#include "cuda_check.h"
#include "first-nan.h"

enum { BLOCK_SIZE = 128 };

typedef struct {
    float mean, spread;
} Summary;

static __global__ void summarise(Summary *summaries, const float *readings, int n,
                                 int reading_count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float sum = 0, squares = 0;
    for (int k = 0; k < reading_count; k++)
        sum += readings[k * n + i];
    float mean = sum / reading_count;
    // Subtract before squaring, while the small differences are still there.
    for (int k = 0; k < reading_count; k++) {
        float difference = readings[k * n + i] - mean;
        squares += difference * difference;
    }
    float variance = squares / reading_count;
    float spread = sqrtf(variance);
    summaries[i] = {mean, spread};
}

static __global__ void find_scores(float *scores, float *total, const Summary *summaries,
                                   const float *latest, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    Summary summary = summaries[i];
    float score = summary.spread < STUCK_BELOW ? 0 : (latest[i] - summary.mean) / summary.spread;
    scores[i] = score;
    atomicAdd(total, score);
}

static __global__ void remove_weather(float *scores, const float *total, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        scores[i] -= *total / n;
}

void score_sensors(float *d_scores, const float *d_readings, int n, int reading_count)
{
    Summary *d_summaries;
    float *d_total;
    CUDA_CHECK(cudaMalloc(&d_summaries, n * sizeof *d_summaries));
    CUDA_CHECK(cudaMalloc(&d_total, sizeof *d_total));
    CUDA_CHECK(cudaMemset(d_total, 0, sizeof *d_total));

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    const float *d_latest = d_readings + (reading_count - 1) * n;
    summarise<<<block_count, BLOCK_SIZE>>>(d_summaries, d_readings, n, reading_count);
    find_scores<<<block_count, BLOCK_SIZE>>>(d_scores, d_total, d_summaries, d_latest, n);
    remove_weather<<<block_count, BLOCK_SIZE>>>(d_scores, d_total, n);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaFree(d_total));
    CUDA_CHECK(cudaFree(d_summaries));
}
