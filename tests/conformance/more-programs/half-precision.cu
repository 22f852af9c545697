// Half and bfloat16 arithmetic, shuffles and atomics on small whole numbers, which they hold
// exactly.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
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

__global__ void compute(float *out, __half *sums, __half2 *pair)
{
    int t = threadIdx.x;
    __half x = __int2half_rn(t);
    __half2 p = __hfma2(__halves2half2(x, __hneg(x)), __float2half2_rn(3), __float2half2_rn(1));
    p = __shfl_xor_sync(~0u, p, 1);
    out[t] = __low2float(p) + 1000 * __high2float(__habs2(p));
    out[32 + t] =
        __half2float(__hmax(hrint(hsqrt(x * x)), __float2half(9)) + __hdiv(x, __float2half(2)));
    out[64 + t] =
        __bfloat162float(__float2bfloat16(t) * __float2bfloat16(4)) + (x > __float2half(20));
    atomicAdd(&sums[t % 3], x);
    atomicAdd(pair, __hgt2(p, __float2half2_rn(0)));
}

int main()
{
    std::vector<float> want(96);
    float *out = upload(want);
    __half *sums = upload(std::vector<__half>(3, __float2half(0)));
    __half2 *pair = upload(std::vector<__half2>(1, __floats2half2_rn(0, 0)));
    compute<<<1, 32>>>(out, sums, pair);
    for (int t = 0; t < 32; t++) {
        want[t] = 3 * (t ^ 1) + 1 + 1000 * abs(1 - 3 * (t ^ 1));
        want[32 + t] = std::max(t, 9) + t / 2.f;
        want[64 + t] = 4 * t + (t > 20);
    }
    EXPECT(take(out, 96) == want);
    std::vector<__half> s = take(sums, 3);
    __half2 p = take(pair, 1)[0];
    EXPECT((float)s[0] == 165 && (float)s[1] == 176 && (float)s[2] == 155 && (float)p.x == 32 &&
           (float)p.y == 1);
    printf("values %08x\n", hash(want));
    puts("ok");
    return 0;
}
