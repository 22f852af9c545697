#include "primitives/primitives.h"

#include <cub/device/device_scan.cuh>

#include "cuda_check.h"

static int fetch(const int *d_value)
{
    int value;
    CUDA_CHECK(cudaMemcpy(&value, d_value, sizeof value, cudaMemcpyDeviceToHost));
    return value;
}

int device_exclusive_scan(int *d_offsets, const int *d_counts, int n)
{
    if (n == 0)
        return 0;
    int last_count = fetch(&d_counts[n - 1]); // A scan in place overwrites it.

    // Given no scratch memory, CUB only says how much it needs.
    void *d_scratch = NULL;
    size_t scratch_bytes = 0;
    CUDA_CHECK(cub::DeviceScan::ExclusiveSum(d_scratch, scratch_bytes, d_counts, d_offsets, n));
    CUDA_CHECK(cudaMalloc(&d_scratch, scratch_bytes));
    CUDA_CHECK(cub::DeviceScan::ExclusiveSum(d_scratch, scratch_bytes, d_counts, d_offsets, n));

    int total = fetch(&d_offsets[n - 1]) + last_count;
    CUDA_CHECK(cudaFree(d_scratch));
    return total;
}
