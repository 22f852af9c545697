// Groups sales by customer with thrust::sort_by_key and reduce_by_key on raw device pointers.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
#include <map>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>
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
    static uint32_t s = 8401;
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

int main()
{
    const int n = 3000;
    std::vector<unsigned> keys(n);
    std::vector<int> amounts(n);
    std::map<unsigned, int> expected;
    for (int i = 0; i < n; ++i) {
        keys[i] = (rnd() % 211) * 1000003u;
        amounts[i] = int(rnd() % 2001) - 1000;
        expected[keys[i]] += amounts[i];
    }
    unsigned *d_keys, *d_unique;
    int *d_amounts, *d_sums;
    check(cudaMalloc(&d_keys, n * sizeof(unsigned)));
    check(cudaMalloc(&d_unique, n * sizeof(unsigned)));
    check(cudaMalloc(&d_amounts, n * sizeof(int)));
    check(cudaMalloc(&d_sums, n * sizeof(int)));
    check(cudaMemcpy(d_keys, keys.data(), n * sizeof(unsigned), cudaMemcpyHostToDevice));
    check(cudaMemcpy(d_amounts, amounts.data(), n * sizeof(int), cudaMemcpyHostToDevice));

    thrust::sort_by_key(thrust::device, d_keys, d_keys + n, d_amounts);
    auto ends =
        thrust::reduce_by_key(thrust::device, d_keys, d_keys + n, d_amounts, d_unique, d_sums);
    const int groups = int(ends.first - d_unique);

    std::vector<unsigned> unique(groups);
    std::vector<int> sums(groups);
    check(cudaMemcpy(keys.data(), d_keys, n * sizeof(unsigned), cudaMemcpyDeviceToHost));
    check(cudaMemcpy(unique.data(), d_unique, groups * sizeof(unsigned), cudaMemcpyDeviceToHost));
    check(cudaMemcpy(sums.data(), d_sums, groups * sizeof(int), cudaMemcpyDeviceToHost));
    bool good = groups == int(expected.size());
    for (int g = 0; g < groups; ++g)
        good = good && expected[unique[g]] == sums[g];
    printf("sorted keys %08x\n", fnv(keys));
    printf("groups %d keys %08x sums %08x\n", groups, fnv(unique), fnv(sums));
    printf("last group %u -> %d\n", unique.back(), sums.back());
    printf("%s\n", good ? "ok" : "wrong");
    check(cudaFree(d_keys));
    check(cudaFree(d_unique));
    check(cudaFree(d_amounts));
    check(cudaFree(d_sums));
    return 0;
}
