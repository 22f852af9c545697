// A tiled matrix product leaves the edges of its shared tiles unset and never uses them in a stored
// result.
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

constexpr int T = 16, M = 37, K = 29, N = 21;

__global__ void multiply(const float *a, const float *b, float *c, int m, int depth, int n)
{
    __shared__ float sa[T][T], sb[T][T + 1];
    int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * T + y, col = blockIdx.x * T + x;
    float sum = 0;
    for (int base = 0; base < depth; base += T) {
        if (row < m && base + x < depth)
            sa[y][x] = a[row * depth + base + x];
        if (col < n && base + y < depth)
            sb[y][x] = b[(base + y) * n + col];
        __syncthreads();
#pragma unroll
        for (int k = 0; k < T; k++)
            if (base + k < depth)
                sum += sa[y][k] * sb[k][x];
        __syncthreads();
    }
    if (row < m && col < n)
        c[row * n + col] = sum;
}

int main()
{
    std::vector<float> a(M * K), b(K * N), want(M * N);
    for (float &x : a)
        x = rnd() % 9;
    for (float &x : b)
        x = rnd() % 9;
    float *da = upload(a), *db = upload(b), *dc;
    CHECK(cudaMalloc(&dc, M * N * sizeof(float)));
    multiply<<<dim3(2, 3), dim3(T, T)>>>(da, db, dc, M, K, N);
    for (int i = 0; i < M * N; i++)
        for (int k = 0; k < K; k++)
            want[i] += a[i / N * K + k] * b[k * N + i % N];
    EXPECT(take(dc, M * N) == want && take(da, M * K) == a && take(db, K * N) == b);
    printf("product %08x\n", hash(want));
    puts("ok");
    return 0;
}
