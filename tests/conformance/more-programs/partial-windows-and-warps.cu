// A median filter sorts a partly filled local window, and a warp sum shuffles unset values that it
// then discards.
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

__host__ __device__ int median(const int *in, int n, int i)
{
    int window[9], count = 0;
    for (int j = i - 4; j <= i + 4; j++) {
        if (j < 0 || j >= n || in[j] % 5 == 0)
            continue;
        int k = count++;
        for (; k > 0 && window[k - 1] > in[j]; k--)
            window[k] = window[k - 1];
        window[k] = in[j];
    }
    return count ? window[count / 2] : 0;
}

__global__ void filter_and_sum(const int *in, int n, int *sums)
{
    __shared__ int s[64];
    int t = threadIdx.x, i = blockIdx.x * 64 + t;
    if (i < n)
        s[t] = median(in, n, i);
    __syncthreads();
    int x = s[t];
    for (int d = 1; d < 32; d *= 2) {
        int other = __shfl_down_sync(~0u, x, d);
        if (t % 32 + d < 32 && i + d < n)
            x += other;
    }
    if (t % 32 == 0 && i < n)
        sums[i / 32] = x;
}

int main()
{
    std::vector<int> v(205), want(7);
    for (int &x : v)
        x = rnd() % 256;
    int *in = upload(v), *sums = upload(want);
    filter_and_sum<<<4, 64>>>(in, 205, sums);
    for (int i = 0; i < 205; i++)
        want[i / 32] += median(v.data(), 205, i);
    EXPECT(take(sums, 7) == want);
    CHECK(cudaFree(in));
    printf("sums %08x\n", hash(want));
    puts("ok");
    return 0;
}
