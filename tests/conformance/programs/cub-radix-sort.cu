// Sorts key-value pairs on a bit range, and floats in descending order, with cub::DeviceRadixSort.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cub/device/device_radix_sort.cuh>
#include <cuda_runtime.h>
#include <vector>

static void check(cudaError_t status)
{
    if (status != cudaSuccess) {
        fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(status));
        exit(1);
    }
}
static uint32_t rnd()
{
    static uint32_t s = 68175;
    s = s * 22695477u + 1u;
    return s ^ (s >> 15);
}
template <class T> uint32_t fnv(const std::vector<T> &v)
{
    const unsigned char *p = reinterpret_cast<const unsigned char *>(v.data());
    uint32_t h = 2166136261u;
    for (size_t i = 0; i < v.size() * sizeof(T); ++i)
        h = (h ^ p[i]) * 16777619u;
    return h;
}

template <class T> T *upload(const std::vector<T> &h)
{
    T *d = nullptr;
    check(cudaMalloc(&d, h.size() * sizeof(T)));
    check(cudaMemcpy(d, h.data(), h.size() * sizeof(T), cudaMemcpyHostToDevice));
    return d;
}

int main()
{
    const int n = 12000, m = 777; // one input of several tiles, one smaller than a tile
    std::vector<unsigned> keys(n);
    std::vector<int> values(n);
    std::vector<float> reals(m);
    for (int i = 0; i < n; ++i) {
        keys[i] = rnd() & 0xffff;
        values[i] = i;
    }
    for (float &r : reals)
        r = float(int(rnd() % 20001) - 10000) / 8.0f;
    unsigned *d_keys = upload(keys), *d_keysOut = upload(std::vector<unsigned>(n));
    int *d_values = upload(values), *d_valuesOut = upload(std::vector<int>(n));
    float *d_a = upload(reals), *d_b = upload(std::vector<float>(m));

    void *d_temp = nullptr;
    size_t tempBytes = 0;
    check(cub::DeviceRadixSort::SortPairs(d_temp, tempBytes, d_keys, d_keysOut, d_values,
                                          d_valuesOut, n, 0, 16));
    check(cudaMalloc(&d_temp, tempBytes));
    check(cub::DeviceRadixSort::SortPairs(d_temp, tempBytes, d_keys, d_keysOut, d_values,
                                          d_valuesOut, n, 0, 16));
    check(cudaMemcpy(keys.data(), d_keysOut, n * sizeof(unsigned), cudaMemcpyDeviceToHost));
    check(cudaMemcpy(values.data(), d_valuesOut, n * sizeof(int), cudaMemcpyDeviceToHost));
    check(cudaFree(d_temp));

    cub::DoubleBuffer<float> buffers(d_a, d_b);
    check(cub::DeviceRadixSort::SortKeysDescending(nullptr, tempBytes, buffers, m));
    check(cudaMalloc(&d_temp, tempBytes));
    check(cub::DeviceRadixSort::SortKeysDescending(d_temp, tempBytes, buffers, m));
    check(cudaMemcpy(reals.data(), buffers.Current(), m * sizeof(float), cudaMemcpyDeviceToHost));

    printf("keys %08x values %08x smallest %u from %d\n", fnv(keys), fnv(values), keys[0],
           values[0]);
    printf("floats %08x from %.3f to %.3f\n", fnv(reals), reals.front(), reals.back());
    puts(std::is_sorted(keys.begin(), keys.end()) && std::is_sorted(reals.rbegin(), reals.rend())
             ? "ok"
             : "wrong");
    void *all[] = {d_temp, d_keys, d_keysOut, d_values, d_valuesOut, d_a, d_b};
    for (void *p : all)
        check(cudaFree(p));
    return 0;
}
