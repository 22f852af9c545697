// Runs cub::DeviceScan and cub::DeviceSelect one after another in a single shared scratch
// allocation.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <cuda_runtime.h>
#include <vector>

#define CUDA_CHECK(call)                                                          \
    do {                                                                          \
        cudaError_t err_ = (call);                                                \
        if (err_ != cudaSuccess) {                                                \
            fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(err_)); \
            exit(1);                                                              \
        }                                                                         \
    } while (0)

static uint32_t seed = 15502u;
static uint32_t rnd()
{
    seed = seed * 1664525u + 1013904223u;
    return seed ^ (seed >> 16);
}
static uint32_t fnv(const void *data, size_t bytes)
{
    uint32_t h = 2166136261u;
    for (size_t i = 0; i < bytes; i++)
        h = (h ^ ((const unsigned char *)data)[i]) * 16777619u;
    return h;
}

struct LessThan {
    int limit;
    __host__ __device__ bool operator()(const int &v) const
    {
        return v < limit;
    }
};
struct XorOp {
    __host__ __device__ int operator()(int a, int b) const
    {
        return a ^ b;
    }
};

static void show(const char *label, const int *d_data, int count)
{
    std::vector<int> h(count);
    CUDA_CHECK(cudaMemcpy(h.data(), d_data, count * sizeof(int), cudaMemcpyDeviceToHost));
    printf("%-13s n=%d hash=%08x last=%d\n", label, count, fnv(h.data(), count * sizeof(int)),
           h.back());
}

int main()
{
    const int N = 9001;
    static int h_in[N];
    static char h_flags[N];
    for (int i = 0; i < N; i++) {
        h_in[i] = rnd() % 12;
        h_flags[i] = rnd() % 5 == 0;
    }
    int *d_in, *d_out, *d_count, count = 0;
    char *d_flags;
    CUDA_CHECK(cudaMalloc(&d_in, sizeof h_in));
    CUDA_CHECK(cudaMalloc(&d_out, sizeof h_in));
    CUDA_CHECK(cudaMalloc(&d_flags, sizeof h_flags));
    CUDA_CHECK(cudaMalloc(&d_count, sizeof(int)));
    CUDA_CHECK(cudaMemcpy(d_in, h_in, sizeof h_in, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(d_flags, h_flags, sizeof h_flags, cudaMemcpyHostToDevice));

    size_t need[5] = {};
    CUDA_CHECK(cub::DeviceScan::ExclusiveSum(NULL, need[0], d_in, d_out, N));
    CUDA_CHECK(cub::DeviceScan::InclusiveScan(NULL, need[1], d_in, d_out, XorOp(), N));
    CUDA_CHECK(cub::DeviceSelect::If(NULL, need[2], d_in, d_out, d_count, N, LessThan{4}));
    CUDA_CHECK(cub::DeviceSelect::Flagged(NULL, need[3], d_in, d_flags, d_out, d_count, N));
    CUDA_CHECK(cub::DeviceSelect::Unique(NULL, need[4], d_in, d_out, d_count, N));
    void *scratch;
    CUDA_CHECK(cudaMalloc(&scratch, *std::max_element(need, need + 5)));

    CUDA_CHECK(cub::DeviceScan::ExclusiveSum(scratch, need[0], d_in, d_out, N));
    show("ExclusiveSum", d_out, N);
    CUDA_CHECK(cub::DeviceScan::InclusiveScan(scratch, need[1], d_in, d_out, XorOp(), N));
    show("InclusiveScan", d_out, N);
    CUDA_CHECK(cub::DeviceSelect::If(scratch, need[2], d_in, d_out, d_count, N, LessThan{4}));
    CUDA_CHECK(cudaMemcpy(&count, d_count, sizeof(int), cudaMemcpyDeviceToHost));
    show("If", d_out, count);
    CUDA_CHECK(cub::DeviceSelect::Flagged(scratch, need[3], d_in, d_flags, d_out, d_count, N));
    CUDA_CHECK(cudaMemcpy(&count, d_count, sizeof(int), cudaMemcpyDeviceToHost));
    show("Flagged", d_out, count);
    CUDA_CHECK(cub::DeviceSelect::Unique(scratch, need[4], d_in, d_out, d_count, N));
    CUDA_CHECK(cudaMemcpy(&count, d_count, sizeof(int), cudaMemcpyDeviceToHost));
    show("Unique", d_out, count);

    void *all[] = {scratch, d_in, d_out, d_flags, d_count};
    for (void *p : all)
        CUDA_CHECK(cudaFree(p));
    return 0;
}
