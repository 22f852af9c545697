// One block sorts with a bitonic network, using warp barriers for short strides, and scans with an
// up and a down sweep.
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

__global__ void sort_and_scan(int *data)
{
    extern __shared__ int s[];
    int t = threadIdx.x, n = blockDim.x;
    s[t] = data[t];
    for (int k = 2; k <= n; k *= 2)
        for (int j = k / 2; j > 0; j /= 2) {
            if (j >= 16)
                __syncthreads();
            else
                __syncwarp();
            int p = t ^ j;
            if (p > t && (s[t] > s[p]) == !(t & k)) {
                int x = s[t];
                s[t] = s[p];
                s[p] = x;
            }
        }
    for (int d = 1; d < n; d *= 2) {
        __syncthreads();
        int i = (t + 1) * 2 * d - 1;
        if (i < n)
            s[i] += s[i - d];
    }
    if (t == 0)
        s[n - 1] = 0;
    for (int d = n / 2; d > 0; d /= 2) {
        int i = (t + 1) * 2 * d - 1;
        if (i < n) {
            int left = s[i - d];
            s[i - d] = s[i];
            s[i] += left;
        }
        __syncthreads();
    }
    data[t] = s[t];
}

int main()
{
    std::vector<int> v(512), want(512);
    for (int &x : v)
        x = rnd() % 999;
    int *d = upload(v);
    sort_and_scan<<<1, 512, 512 * sizeof(int)>>>(d);
    std::sort(v.begin(), v.end());
    for (int i = 1; i < 512; i++)
        want[i] = want[i - 1] + v[i - 1];
    EXPECT(take(d, 512) == want);
    printf("scan %08x\n", hash(want));
    puts("ok");
    return 0;
}
