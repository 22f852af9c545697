#include <string.h>

#include "cuda_check.h"
#include "kit/driver.h"
#include "queued.h"

static float *pageable, *pinned, *d_values;
static int count;

static __global__ void halve(float *values, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        values[i] /= 2;
}

static void queue_pageable_copy(cudaStream_t stream)
{
    CUDA_CHECK(
        cudaMemcpyAsync(d_values, pageable, count * sizeof(float), cudaMemcpyDefault, stream));
}

static void queue_pinned_copy(cudaStream_t stream)
{
    CUDA_CHECK(cudaMemcpyAsync(d_values, pinned, count * sizeof(float), cudaMemcpyDefault, stream));
}

static void queue_kernel(cudaStream_t stream)
{
    halve<<<count / 256 + 1, 256, 0, stream>>>(d_values, count);
    CUDA_CHECK(cudaGetLastError());
}

void drive(driver *d)
{
    Job *const jobs[] = {queue_pageable_copy, queue_pinned_copy, queue_kernel};
    int size_count = driver_int(d, "size_count"), most = 1 << (size_count - 1);
    float *times = (float *)driver_output(d, "times", 3 * size_count, sizeof(float), ON_HOST);
    pageable = (float *)driver_scratch(d, "pageable", most, sizeof(float), ON_HOST);
    d_values = (float *)driver_scratch(d, "values", most, sizeof(float), ON_DEVICE);
    CUDA_CHECK(cudaMallocHost(&pinned, most * sizeof(float)));
    memset(pageable, 0, most * sizeof(float));
    memset(pinned, 0, most * sizeof(float));

    for (int power = 0; power < size_count; power++) {
        count = 1 << power;
        for (int job = 0; job < 3; job++)
            times[job * size_count + power] = median_ms(jobs[job], 0, 3);
    }
    CUDA_CHECK(cudaFreeHost(pinned));
}
