#include "primitives/primitives.h"

#include <cub/device/device_radix_sort.cuh>

#include "cuda_check.h"

enum { KEY_BITS = 32 };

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

/* Ends the program unless the condition holds. CUB would sort by other bits, or not at all. */
static void require(bool condition, const char *what)
{
    if (condition)
        return;
    fprintf(stderr, "device_sort_top_bits needs %s\n", what);
    exit(EXIT_FAILURE);
}

size_t device_sort_scratch_bytes(int n, int bit_count)
{
    require(bit_count >= 1 && bit_count <= KEY_BITS, "a bit_count from 1 to 32");
    unsigned *no_keys = NULL;
    int *no_values = NULL;
    size_t scratch_bytes = 0;
    CUDA_CHECK(cub::DeviceRadixSort::SortPairs(NULL, scratch_bytes, no_keys, no_keys, no_values,
                                               no_values, n, KEY_BITS - bit_count, KEY_BITS));
    return scratch_bytes;
}

void device_sort_top_bits(unsigned *d_sorted_keys, int *d_sorted_values, const unsigned *d_keys,
                          const int *d_values, int n, int bit_count, void *d_scratch,
                          size_t scratch_bytes)
{
    if (n == 0)
        return;
    size_t needed_bytes = device_sort_scratch_bytes(n, bit_count);
    require(d_scratch && scratch_bytes >= needed_bytes,
            "scratch memory of at least device_sort_scratch_bytes(n, bit_count)");
    require(d_sorted_keys != d_keys && d_sorted_values != d_values,
            "separate arrays for the unsorted and the sorted pairs");
    CUDA_CHECK(cub::DeviceRadixSort::SortPairs(d_scratch, scratch_bytes, d_keys, d_sorted_keys,
                                               d_values, d_sorted_values, n, KEY_BITS - bit_count,
                                               KEY_BITS));
}
