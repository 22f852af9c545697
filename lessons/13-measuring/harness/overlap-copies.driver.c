#include <string.h>

#include "cuda_check.h"
#include "kit/driver.h"
#include "overlap-copies.h"

static float *pinned_copy(const float *values, size_t size_bytes)
{
    void *copy;
    CUDA_CHECK(cudaMallocHost(&copy, size_bytes ? size_bytes : 1));
    return memcpy(copy, values, size_bytes);
}

void drive(driver *d)
{
    int n = driver_int(d, "n");
    size_t size_bytes = n * sizeof(float);
    float *given = driver_input(d, "samples", ON_HOST);
    float *result = driver_output(d, "levels", n, sizeof(float), ON_HOST);
    float *samples = pinned_copy(given, size_bytes), *levels = pinned_copy(result, size_bytes);
    float *d_samples = driver_scratch(d, "d_samples", n, sizeof(float), ON_DEVICE);
    float *d_levels = driver_scratch(d, "d_levels", n, sizeof(float), ON_DEVICE);

    driver_begin(d, "call");
    filter_samples(levels, samples, d_levels, d_samples, n);
    memcpy(result, levels, size_bytes); // At once, so that a copy still in flight is found.
    driver_end(d);

    memcpy(given, samples, size_bytes); // The judge sees to it that they are unchanged.
    CUDA_CHECK(cudaFreeHost(samples));
    CUDA_CHECK(cudaFreeHost(levels));
}
