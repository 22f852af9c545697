// Merges the intervals in each run of equal keys with cub::DeviceReduce::ReduceByKey and a custom
// operator.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cub/device/device_reduce.cuh>
#include <cuda_runtime.h>
#include <vector>

#define REQUIRE_CUDA(ans) requireSuccess((ans), __LINE__)
inline void requireSuccess(cudaError_t code, int line)
{
    if (code != cudaSuccess) {
        fprintf(stderr, "%s at line %d\n", cudaGetErrorName(code), line);
        exit(1);
    }
}
uint64_t lcgState = 68021;
uint32_t rnd()
{
    return (lcgState = lcgState * 6364136223846793005ull + 1442695040888963407ull) >> 32;
}
uint32_t fnv(const void *data, size_t bytes)
{
    uint32_t h = 0x811c9dc5u;
    for (auto p = static_cast<const uint8_t *>(data); bytes--; ++p)
        h = (h ^ *p) * 0x01000193u;
    return h;
}

struct Interval {
    float lo, hi;
};
struct Hull {
    __host__ __device__ Interval operator()(const Interval &a, const Interval &b) const
    {
        return {fminf(a.lo, b.lo), fmaxf(a.hi, b.hi)};
    }
};

int main()
{
    constexpr int n = 8000;
    std::vector<uint64_t> keys(n);
    std::vector<Interval> items(n), expected;
    uint64_t key = 1ull << 40;
    for (int i = 0; i < n; ++i) {
        bool head =
            i == 0 || ((i < 3000 || i > 6000) && rnd() % 9 == 0); // one run spans several tiles
        if (head)
            key += 1 + rnd() % 1000;
        keys[i] = key;
        items[i].lo = 1.0f + rnd() % 5000;
        items[i].hi = items[i].lo + rnd() % 300;
        if (head)
            expected.push_back(items[i]);
        else
            expected.back() = Hull()(expected.back(), items[i]);
    }
    uint64_t *dKeys, *dUnique;
    Interval *dItems, *dHulls;
    int *dRuns, runs = 0;
    REQUIRE_CUDA(cudaMalloc(&dKeys, n * sizeof *dKeys));
    REQUIRE_CUDA(cudaMalloc(&dUnique, n * sizeof *dUnique));
    REQUIRE_CUDA(cudaMalloc(&dItems, n * sizeof *dItems));
    REQUIRE_CUDA(cudaMalloc(&dHulls, n * sizeof *dHulls));
    REQUIRE_CUDA(cudaMalloc(&dRuns, sizeof *dRuns));
    REQUIRE_CUDA(cudaMemcpy(dKeys, keys.data(), n * sizeof *dKeys, cudaMemcpyHostToDevice));
    REQUIRE_CUDA(cudaMemcpy(dItems, items.data(), n * sizeof *dItems, cudaMemcpyHostToDevice));

    void *dTemp = nullptr;
    size_t bytes = 0;
    for (int pass = 0; pass < 2; ++pass) { // the first pass only asks for the scratch size
        REQUIRE_CUDA(cub::DeviceReduce::ReduceByKey(dTemp, bytes, dKeys, dUnique, dItems, dHulls,
                                                    dRuns, Hull(), n));
        if (pass == 0)
            REQUIRE_CUDA(cudaMalloc(&dTemp, bytes));
    }
    REQUIRE_CUDA(cudaMemcpy(&runs, dRuns, sizeof runs, cudaMemcpyDeviceToHost));
    REQUIRE_CUDA(cudaMemcpy(keys.data(), dUnique, runs * sizeof *dUnique, cudaMemcpyDeviceToHost));
    REQUIRE_CUDA(cudaMemcpy(items.data(), dHulls, runs * sizeof *dHulls, cudaMemcpyDeviceToHost));
    uint32_t hash = fnv(items.data(), runs * sizeof(Interval));
    printf("runs %d keys %08x hulls %08x\n", runs, fnv(keys.data(), runs * sizeof(uint64_t)), hash);
    printf("first [%g, %g]\n", items[0].lo, items[0].hi);
    puts(hash == fnv(expected.data(), expected.size() * sizeof(Interval)) ? "ok" : "wrong");
    void *all[] = {dTemp, dKeys, dUnique, dItems, dHulls, dRuns};
    for (void *p : all)
        REQUIRE_CUDA(cudaFree(p));
    return 0;
}
