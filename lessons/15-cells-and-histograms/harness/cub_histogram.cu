#include "harness/cub_histogram.h"

#include <cub/device/device_histogram.cuh>

#include "cuda_check.h"
#include "fast-histogram.h"

size_t count_bytes_by_cub(int *d_bins, const unsigned char *d_bytes, int n, void *d_scratch,
                          size_t scratch_bytes)
{
    CUDA_CHECK(cub::DeviceHistogram::HistogramEven(d_scratch, scratch_bytes, d_bytes, d_bins,
                                                   BYTE_VALUES + 1, 0, int{BYTE_VALUES}, n));
    return scratch_bytes;
}
