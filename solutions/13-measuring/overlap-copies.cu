/* A filter as a pipeline: one chunk goes up while the one before is filtered and comes down. */
#include "cuda_check.h"
#include "overlap-copies.h"

enum { CHANNEL_COUNT = 1 };
enum { BLOCK_SIZE = 256, CHUNK_COUNT = 8 };

/* The loudness of sample i's microphone, so many ticks earlier. */
static __device__ float loudness(const float *samples, int i, int ticks)
{
    int at = i - ticks * CHANNEL_COUNT;
    if (at < 0)
        return 0;
    return fabsf(samples[at]);
}

/* It is given the whole arrays, since a chunk's first threads read the chunk before. */
static __global__ void filter(float *levels, const float *samples, int first, int count)
{
    int k = blockIdx.x * blockDim.x + threadIdx.x, i = first + k;
    if (k >= count)
        return;

    float now = loudness(samples, i, 0), last = loudness(samples, i, 1),
          earlier = loudness(samples, i, 2);
    levels[i] = (now + last + earlier) / 3;
}

void filter_samples(float *levels, const float *samples, float *d_levels, float *d_samples, int n)
{
    cudaStream_t up, work, down;
    CUDA_CHECK(cudaStreamCreate(&up));
    CUDA_CHECK(cudaStreamCreate(&work));
    CUDA_CHECK(cudaStreamCreate(&down));
    cudaEvent_t uploaded, filtered;
    CUDA_CHECK(cudaEventCreateWithFlags(&uploaded, cudaEventDisableTiming));
    CUDA_CHECK(cudaEventCreateWithFlags(&filtered, cudaEventDisableTiming));

    int chunk_size = (n + CHUNK_COUNT - 1) / CHUNK_COUNT;
    for (int first = 0; first < n; first += chunk_size) {
        int count = min(chunk_size, n - first), block_count = (count + BLOCK_SIZE - 1) / BLOCK_SIZE;
        size_t bytes = count * sizeof(float);
        CUDA_CHECK(
            cudaMemcpyAsync(d_samples + first, samples + first, bytes, cudaMemcpyDefault, up));
        CUDA_CHECK(cudaEventRecord(uploaded, up));

        // All uploads are in one stream, so this covers the earlier chunks too.
        CUDA_CHECK(cudaStreamWaitEvent(work, uploaded));
        filter<<<block_count, BLOCK_SIZE, 0, work>>>(d_levels, d_samples, first, count);
        CUDA_CHECK(cudaGetLastError());
        CUDA_CHECK(cudaEventRecord(filtered, work));

        CUDA_CHECK(cudaStreamWaitEvent(down, filtered));
        CUDA_CHECK(
            cudaMemcpyAsync(levels + first, d_levels + first, bytes, cudaMemcpyDefault, down));
    }
    CUDA_CHECK(cudaStreamSynchronize(down)); // Its last copy follows everything else.

    CUDA_CHECK(cudaEventDestroy(uploaded));
    CUDA_CHECK(cudaEventDestroy(filtered));
    CUDA_CHECK(cudaStreamDestroy(up));
    CUDA_CHECK(cudaStreamDestroy(work));
    CUDA_CHECK(cudaStreamDestroy(down));
}
