// Thrust filters, intersects, merges, gathers and scans by key, into buffers with spare capacity.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <thrust/copy.h>
#include <thrust/execution_policy.h>
#include <thrust/gather.h>
#include <thrust/merge.h>
#include <thrust/scan.h>
#include <thrust/set_operations.h>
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
static unsigned rnd()
{
    static unsigned s = 9173;
    s = s * 1664525u + 1013904223u;
    return s >> 8;
}
template <class T> T *upload(const std::vector<T> &v)
{
    T *d;
    CHECK(cudaMalloc(&d, v.size() * sizeof(T)));
    CHECK(cudaMemcpy(d, v.data(), v.size() * sizeof(T), cudaMemcpyHostToDevice));
    return d;
}
template <class T> std::vector<T> take(T *d, size_t n)
{
    std::vector<T> v(n);
    CHECK(cudaMemcpy(v.data(), d, n * sizeof(T), cudaMemcpyDeviceToHost));
    CHECK(cudaFree(d));
    return v;
}
template <class T> unsigned hash(const std::vector<T> &v)
{
    unsigned h = 2166136261u;
    for (T x : v)
        h = (h ^ (unsigned)x) * 16777619u;
    return h;
}

struct Odd {
    __host__ __device__ bool operator()(int x) const
    {
        return x & 1;
    }
};

int main()
{
    std::vector<int> a(3000), b(2111), odd, both, merged(5111), gathered, ranks;
    for (int &x : a)
        x = rnd() % 2000;
    for (int &x : b)
        x = rnd() % 2000;
    std::sort(a.begin(), a.end());
    std::sort(b.begin(), b.end());
    int *da = upload(a), *db = upload(b), *ones = upload(std::vector<int>(3000, 1)), *out[5];
    for (int *&p : out)
        CHECK(cudaMalloc(&p, 6000 * sizeof(int)));
    int nOdd = thrust::copy_if(thrust::device, da, da + 3000, out[0], Odd()) - out[0];
    int nBoth =
        thrust::set_intersection(thrust::device, da, da + 3000, db, db + 2111, out[1]) - out[1];
    thrust::merge(thrust::device, da, da + 3000, db, db + 2111, out[2]);
    thrust::gather(thrust::device, db, db + 2111, da, out[3]);
    thrust::exclusive_scan_by_key(thrust::device, da, da + 3000, ones, out[4]);
    std::copy_if(a.begin(), a.end(), std::back_inserter(odd), Odd());
    std::set_intersection(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(both));
    std::merge(a.begin(), a.end(), b.begin(), b.end(), merged.begin());
    for (int x : b)
        gathered.push_back(a[x]);
    for (int i = 0; i < 3000; i++)
        ranks.push_back(i && a[i] == a[i - 1] ? ranks.back() + 1 : 0);
    EXPECT(take(out[0], nOdd) == odd);
    EXPECT(take(out[1], nBoth) == both);
    EXPECT(take(out[2], 5111) == merged);
    EXPECT(take(out[3], 2111) == gathered);
    EXPECT(take(out[4], 3000) == ranks);
    for (int *p : {da, db, ones})
        CHECK(cudaFree(p));
    printf("%d odd, %d in both, ranks %08x\n", nOdd, nBoth, hash(ranks));
    puts("ok");
    return 0;
}
