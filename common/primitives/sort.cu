#include "primitives/primitives.h"

#include <cub/device/device_radix_sort.cuh>

#include "cuda_check.h"

void device_sort_pairs(unsigned *d_keys, int *d_values, int n)
{
    if (n == 0)
        return;
    size_t keys_bytes = n * sizeof *d_keys;
    size_t values_bytes = n * sizeof *d_values;
    unsigned *d_spare_keys;
    int *d_spare_values;
    CUDA_CHECK(cudaMalloc(&d_spare_keys, keys_bytes));
    CUDA_CHECK(cudaMalloc(&d_spare_values, values_bytes));
    cub::DoubleBuffer<unsigned> keys(d_keys, d_spare_keys);
    cub::DoubleBuffer<int> values(d_values, d_spare_values);

    // Given no scratch memory, CUB only says how much it needs.
    void *d_scratch = NULL;
    size_t scratch_bytes = 0;
    CUDA_CHECK(cub::DeviceRadixSort::SortPairs(d_scratch, scratch_bytes, keys, values, n));
    CUDA_CHECK(cudaMalloc(&d_scratch, scratch_bytes));
    CUDA_CHECK(cub::DeviceRadixSort::SortPairs(d_scratch, scratch_bytes, keys, values, n));

    // Each pass moves the data to the other buffer, so it may have ended in the spare one.
    if (keys.Current() != d_keys)
        CUDA_CHECK(cudaMemcpy(d_keys, keys.Current(), keys_bytes, cudaMemcpyDeviceToDevice));
    if (values.Current() != d_values)
        CUDA_CHECK(cudaMemcpy(d_values, values.Current(), values_bytes, cudaMemcpyDeviceToDevice));
    CUDA_CHECK(cudaFree(d_scratch));
    CUDA_CHECK(cudaFree(d_spare_values));
    CUDA_CHECK(cudaFree(d_spare_keys));
}
