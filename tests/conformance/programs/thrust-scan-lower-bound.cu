// Builds cumulative weights with Thrust scans and samples them with lower_bound and upper_bound.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
#include <thrust/binary_search.h>
#include <thrust/device_ptr.h>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/scan.h>
#include <vector>

#define REQUIRE_CUDA(ans) requireSuccess((ans), __LINE__)
inline void requireSuccess(cudaError_t code, int line)
{
    if (code != cudaSuccess) {
        fprintf(stderr, "%s at line %d\n", cudaGetErrorName(code), line);
        exit(1);
    }
}
uint64_t lcgState = 42863;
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

struct Larger {
    __host__ __device__ int operator()(int a, int b) const
    {
        return a > b ? a : b;
    }
};

void report(const char *label, const thrust::device_vector<int> &d)
{
    thrust::host_vector<int> h = d;
    printf("%s %08x middle %d last %d\n", label, fnv(h.data(), h.size() * sizeof(int)),
           h[h.size() / 2], h.back());
}

int main()
{
    const int n = 7001, queries = 900;
    std::vector<int> weights(n), segments(n), darts(queries);
    for (int i = 0, segment = 0; i < n; ++i) {
        weights[i] = rnd() % 50;
        if (rnd() % 40 == 0)
            ++segment;
        segments[i] = segment;
    }
    int *raw = nullptr;
    REQUIRE_CUDA(cudaMalloc((void **)&raw, n * sizeof(int)));
    REQUIRE_CUDA(cudaMemcpy(raw, weights.data(), n * sizeof(int), cudaMemcpyHostToDevice));
    thrust::device_ptr<int> w = thrust::device_pointer_cast(raw);
    thrust::device_vector<int> cdf(n), out(n), keys(segments.begin(), segments.end());

    thrust::inclusive_scan(w, w + n, cdf.begin());
    report("inclusive", cdf);
    thrust::exclusive_scan(w, w + n, out.begin(), 100);
    report("exclusive", out);
    thrust::inclusive_scan_by_key(keys.begin(), keys.end(), w, out.begin());
    report("by key", out);
    thrust::inclusive_scan(out.begin(), out.end(), out.begin(), Larger());
    report("running max", out);

    const int total = cdf.back();
    for (int &d : darts)
        d = rnd() % (total + 2000);
    thrust::device_vector<int> q(darts.begin(), darts.end()), found(queries);
    thrust::lower_bound(cdf.begin(), cdf.end(), q.begin(), q.end(), found.begin());
    report("lower_bound", found);
    thrust::upper_bound(cdf.begin(), cdf.end(), q.begin(), q.end(), found.begin());
    report("upper_bound", found);
    printf("median at %d\n",
           (int)(thrust::lower_bound(cdf.begin(), cdf.end(), total / 2) - cdf.begin()));
    REQUIRE_CUDA(cudaFree(raw));
    return 0;
}
