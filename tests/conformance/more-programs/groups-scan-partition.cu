// Cooperative groups scan and reduce in small tiles, in tiles of two warps, among coalesced threads
// and by label.
#include <algorithm>
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cstdio>
#include <cstdlib>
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

namespace cg = cooperative_groups;

__global__ void sums(const int *in, int *out)
{
    __shared__ cg::block_tile_memory<128> scratch;
    __shared__ int s[128];
    cg::thread_block block = cg::this_thread_block(scratch);
    cg::memcpy_async(block, s, in, sizeof s);
    cg::wait(block);
    int t = block.thread_rank(), x = s[127 - t];
    out[t] = cg::inclusive_scan(cg::tiled_partition<8>(block), x);
    out[128 + t] = cg::reduce(cg::tiled_partition<64>(block), x, cg::plus<int>());
    out[256 + t] = cg::reduce(cg::labeled_partition(cg::tiled_partition<32>(block), x % 3), x,
                              cg::plus<int>());
    if (x & 1) {
        cg::coalesced_group odd = cg::coalesced_threads();
        int total = cg::reduce(odd, x, cg::plus<int>());
        if (odd.thread_rank() == 0)
            atomicAdd(&out[384], total);
    }
}

int main()
{
    std::vector<int> v(128), want(385);
    for (int &x : v)
        x = rnd() % 100;
    int *in = upload(v), *out = upload(want);
    sums<<<1, 128>>>(in, out);
    std::reverse(v.begin(), v.end());
    for (int t = 0; t < 128; t++) {
        for (int u = 0; u < 128; u++) {
            if (u / 8 == t / 8 && u <= t)
                want[t] += v[u];
            if (u / 64 == t / 64)
                want[128 + t] += v[u];
            if (u / 32 == t / 32 && v[u] % 3 == v[t] % 3)
                want[256 + t] += v[u];
        }
        if (v[t] & 1)
            want[384] += v[t];
    }
    EXPECT(take(out, 385) == want);
    CHECK(cudaFree(in));
    printf("sums %08x\n", hash(want));
    puts("ok");
    return 0;
}
