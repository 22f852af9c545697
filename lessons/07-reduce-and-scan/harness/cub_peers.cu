#include "harness/cub_peers.h"

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>

#include "cuda_check.h"

struct Add {
    __device__ float operator()(float a, float b) const
    {
        return a + b;
    }
};

struct Energy {
    __host__ __device__ float operator()(float velocity) const
    {
        return 0.5f * velocity * velocity;
    }
};

size_t total_energy_by_cub(void *d_scratch, size_t scratch_bytes, float *d_total,
                           const float *d_velocity, int n)
{
    CUDA_CHECK(cub::DeviceReduce::TransformReduce(d_scratch, scratch_bytes, d_velocity, d_total, n,
                                                  Add(), Energy(), 0.0f));
    return scratch_bytes;
}

size_t exclusive_scan_by_cub(void *d_scratch, size_t scratch_bytes, int *d_offsets,
                             const int *d_counts, int n)
{
    CUDA_CHECK(cub::DeviceScan::ExclusiveSum(d_scratch, scratch_bytes, d_counts, d_offsets, n));
    return scratch_bytes;
}
