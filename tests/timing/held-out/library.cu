// CUB: sums by key and sums over segments.
#include "../timed.h"
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_segmented_reduce.cuh>

struct Add {
    __device__ int operator()(int a, int b) const
    {
        return a + b;
    }
};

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

int main(int argc, char **argv)
{
    choose_cases(argc, argv);
    const int N = 1 << 22, LENGTH = 4096, SEGMENTS = N / LENGTH;
    int *d_values = filled<int>(N, [](unsigned i) { return mix(i) % 100; });
    int *d_keys = filled<int>(N, [](unsigned i) { return i / LENGTH; });
    int *d_first = filled<int>(SEGMENTS + 1, [](unsigned s) { return s * LENGTH; });
    int *d_unique = zeros<int>(SEGMENTS), *d_sums = zeros<int>(SEGMENTS), *d_count = zeros<int>(1);

    timed_cub("cub-segments/by-key", [&](void *p, size_t &bytes) {
        return cub::DeviceReduce::ReduceByKey(p, bytes, d_keys, d_unique, d_values, d_sums, d_count,
                                              Add{}, N);
    });
    timed_cub("cub-segments/by-offset", [&](void *p, size_t &bytes) {
        return cub::DeviceSegmentedReduce::Sum(p, bytes, d_values, d_sums, SEGMENTS, d_first,
                                               d_first + 1);
    });
}
