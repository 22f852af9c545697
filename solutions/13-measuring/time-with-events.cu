/* A stopwatch for work on the device. */
#include <stdlib.h>

#include "cuda_check.h"
#include "queued.h"

static int shortest_first(const void *left, const void *right)
{
    float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

float median_ms(Job *queue_job, cudaStream_t stream, int run_count)
{
    cudaEvent_t start, stop;
    CUDA_CHECK(cudaEventCreate(&start));
    CUDA_CHECK(cudaEventCreate(&stop));

    queue_job(stream); // It pays for loading the code, and for cold caches.

    float times[MAX_RUN_COUNT];
    for (int run = 0; run < run_count; run++) {
        CUDA_CHECK(cudaEventRecord(start, stream));
        queue_job(stream);
        CUDA_CHECK(cudaEventRecord(stop, stream));
        CUDA_CHECK(cudaEventSynchronize(stop)); // An event has no time until the device reaches it.
        CUDA_CHECK(cudaEventElapsedTime(&times[run], start, stop));
    }
    CUDA_CHECK(cudaEventDestroy(start));
    CUDA_CHECK(cudaEventDestroy(stop));

    qsort(times, run_count, sizeof *times, shortest_first);
    return times[run_count / 2];
}
