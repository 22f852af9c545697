// Each warp keeps its own histogram in shared memory, and one lane for each distinct value updates
// it without atomics.
#include <algorithm>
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

__global__ void histogram(const unsigned char *in, int n, int *bins)
{
    __shared__ unsigned short own[4][64];
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    own[warp][lane] = own[warp][lane + 32] = 0;
    __syncwarp();
    for (int base = blockIdx.x * 128; base < n; base += gridDim.x * 128) {
        int i = base + threadIdx.x;
        unsigned live = __ballot_sync(~0u, i < n);
        if (i < n) {
            unsigned peers = __match_any_sync(live, in[i]);
            if (lane == __ffs(peers) - 1)
                own[warp][in[i]] += __popc(peers);
        }
        __syncwarp();
    }
    __syncthreads();
    int t = threadIdx.x;
    if (t < 64)
        atomicAdd(&bins[t], own[0][t] + own[1][t] + own[2][t] + own[3][t]);
}

int main()
{
    std::vector<unsigned char> v(5003);
    std::vector<int> want(64);
    int *bins = upload(want);
    for (auto &x : v)
        want[x = rnd() % 64]++;
    unsigned char *d = upload(v);
    histogram<<<5, 128>>>(d, 5003, bins);
    EXPECT(take(bins, 64) == want);
    CHECK(cudaFree(d));
    printf("bins %08x\n", hash(want));
    puts("ok");
    return 0;
}
