// CUB and Thrust: reduce, scan, radix sort, select, histogram and transform.
#include "../timed.h"
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <thrust/execution_policy.h>
#include <thrust/transform.h>

// Allocates the storage that call(storage, size_bytes) asks for, then times the call.
template <class Call> static void timed_cub(const char *name, Call call)
{
    if (!is_wanted(name))
        return;
    size_t size_bytes = 0;
    require(call(nullptr, size_bytes), name);
    void *d_storage = zeros<char>(size_bytes + 1);
    timed(name, [&] { require(call(d_storage, size_bytes), name); });
}

struct Below {
    unsigned limit;
    __device__ bool operator()(unsigned x) const
    {
        return x < limit;
    }
};

struct LookUp {
    const unsigned *table;
    unsigned mask;
    __device__ unsigned operator()(unsigned x) const
    {
        return table[x & mask];
    }
};

int main(int argc, char **argv)
{
    choose_cases(argc, argv);
    const int M = 1 << 20;
    using Wide = unsigned long long;
    unsigned *d_in = random_words(16 * M), *d_out = zeros<unsigned>(8 * M);
    Wide *d_wide_in = (Wide *)d_in, *d_wide_out = (Wide *)d_out;
    int *d_counts = zeros<int>(4096);

    timed_cub("cub-reduce/64-bit", [&](void *p, size_t &bytes) {
        return cub::DeviceReduce::Sum(p, bytes, d_wide_in, d_wide_out, 8 * M);
    });
    timed_cub("cub-reduce/32-bit", [&](void *p, size_t &bytes) {
        return cub::DeviceReduce::Sum(p, bytes, d_in, d_out, 8 * M);
    });
    timed_cub("cub-scan/64-bit", [&](void *p, size_t &bytes) {
        return cub::DeviceScan::ExclusiveSum(p, bytes, d_wide_in, d_wide_out, 4 * M);
    });
    timed_cub("cub-scan/32-bit", [&](void *p, size_t &bytes) {
        return cub::DeviceScan::ExclusiveSum(p, bytes, d_in, d_out, 4 * M);
    });
    timed_cub("cub-sort/32-bits", [&](void *p, size_t &bytes) {
        return cub::DeviceRadixSort::SortKeys(p, bytes, d_in, d_out, M / 4, 0, 32);
    });
    timed_cub("cub-sort/8-bits", [&](void *p, size_t &bytes) {
        return cub::DeviceRadixSort::SortKeys(p, bytes, d_in, d_out, M / 4, 0, 8);
    });
    timed_cub("cub-select/most", [&](void *p, size_t &bytes) {
        return cub::DeviceSelect::If(p, bytes, d_in, d_out, d_counts, 6 * M, Below{0xf8000000});
    });
    timed_cub("cub-select/few", [&](void *p, size_t &bytes) {
        return cub::DeviceSelect::If(p, bytes, d_in, d_out, d_counts, 6 * M, Below{0x01000000});
    });
    float *d_samples = random_floats(2 * M);
    timed_cub("cub-histogram/4096-bins", [&](void *p, size_t &bytes) {
        return cub::DeviceHistogram::HistogramEven(p, bytes, d_samples, d_counts, 4097, 0.0f, 1.0f,
                                                   2 * M);
    });
    timed_cub("cub-histogram/256-bins", [&](void *p, size_t &bytes) {
        return cub::DeviceHistogram::HistogramEven(p, bytes, d_samples, d_counts, 257, 0.0f, 1.0f,
                                                   2 * M);
    });
    timed("thrust-transform/large-table", [&] {
        thrust::transform(thrust::device, d_in, d_in + 2 * M, d_out, LookUp{d_in, 16 * M - 1});
    });
    timed("thrust-transform/small-table", [&] {
        thrust::transform(thrust::device, d_in, d_in + 2 * M, d_out, LookUp{d_in, 1023});
    });
}
