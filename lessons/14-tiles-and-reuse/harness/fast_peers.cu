#include "harness/fast_peers.h"

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>

#include "cuda_check.h"

size_t total_by_cub(float *d_total, const float *d_values, int n, void *d_scratch,
                    size_t scratch_bytes)
{
    CUDA_CHECK(cub::DeviceReduce::Sum(d_scratch, scratch_bytes, d_values, d_total, n));
    return scratch_bytes;
}

size_t scan_by_cub(int *d_offsets, const int *d_counts, int n, void *d_scratch,
                   size_t scratch_bytes)
{
    CUDA_CHECK(cub::DeviceScan::ExclusiveSum(d_scratch, scratch_bytes, d_counts, d_offsets, n));
    return scratch_bytes;
}
