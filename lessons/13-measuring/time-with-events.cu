/* A stopwatch for work on the device. Read time-with-events.md first.
 *
 * TODO: Time the device and not the calls, each run by itself, and return the median. */
#include <time.h>

#include "cuda_check.h"
#include "queued.h"

static double now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

float median_ms(Job *queue_job, cudaStream_t stream, int run_count)
{
    queue_job(stream); // To warm up.
    CUDA_CHECK(cudaStreamSynchronize(stream));

    double start = now_ms();
    for (int run = 0; run < run_count; run++)
        queue_job(stream);
    double stop = now_ms();

    CUDA_CHECK(cudaStreamSynchronize(stream));
    return (float)(stop - start) / run_count;
}
