// Thrust sorts padded records with a comparator, then removes duplicates, partitions and finds the
// least.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <thrust/device_vector.h>
#include <thrust/extrema.h>
#include <thrust/partition.h>
#include <thrust/sort.h>
#include <thrust/unique.h>
#include <vector>

static void expect(bool good, int line)
{
    if (!good) {
        printf("wrong at line %d\n", line);
        exit(1);
    }
}
#define EXPECT(condition) expect(condition, __LINE__)
#define CHECK(call) expect((call) == cudaSuccess, __LINE__)
template <class T> std::vector<T> take(T *d, size_t n)
{
    std::vector<T> v(n);
    CHECK(cudaMemcpy(v.data(), d, n * sizeof(T), cudaMemcpyDeviceToHost));
    CHECK(cudaFree(d));
    return v;
}

struct Record {
    char tag;
    double weight;
    short key;
};
struct ByKey {
    __host__ __device__ bool operator()(const Record &a, const Record &b) const
    {
        return a.key < b.key;
    }
};
struct SameKey {
    __host__ __device__ bool operator()(const Record &a, const Record &b) const
    {
        return a.key == b.key;
    }
};
struct Lighter {
    __host__ __device__ bool operator()(const Record &a, const Record &b) const
    {
        return a.weight < b.weight;
    }
};
struct Tagged {
    __host__ __device__ bool operator()(const Record &a) const
    {
        return a.tag == 1;
    }
};

__host__ __device__ void describe(Record &r, int i)
{
    r.tag = i % 3;
    r.weight = i * 37 % 4001;
    r.key = i * 7919 % 701;
}
__global__ void fill(Record *r, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        describe(r[i], i + 1);
}

int main()
{
    const int n = 3001;
    std::vector<Record> v(n);
    for (int i = 0; i < n; i++)
        describe(v[i], i + 1);
    Record *raw;
    CHECK(cudaMalloc(&raw, n * sizeof(Record)));
    fill<<<12, 256>>>(raw, n);
    thrust::device_ptr<Record> d(raw);
    thrust::stable_sort(d, d + n, ByKey());
    std::stable_sort(v.begin(), v.end(), ByKey());
    int m = thrust::unique(d, d + n, SameKey()) - d;
    v.erase(std::unique(v.begin(), v.end(), SameKey()), v.end());
    int tagged = thrust::stable_partition(d, d + m, Tagged()) - d;
    EXPECT(m == (int)v.size() &&
           tagged == std::stable_partition(v.begin(), v.end(), Tagged()) - v.begin());
    int least = thrust::min_element(d, d + m, Lighter()) - d;
    EXPECT(least == std::min_element(v.begin(), v.end(), Lighter()) - v.begin());
    std::vector<Record> got = take(raw, m);
    for (int i = 0; i < m; i++)
        EXPECT(got[i].key == v[i].key && got[i].weight == v[i].weight);
    printf("%d distinct, %d tagged, least at %d\n", m, tagged, least);
    puts("ok");
    return 0;
}
