// Converts between floats and integers in all four rounding modes, including NaN, infinities, ties
// and denormals.
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>

#define REQUIRE_CUDA(ans) requireSuccess((ans), __LINE__)
inline void requireSuccess(cudaError_t code, int line)
{
    if (code != cudaSuccess) {
        fprintf(stderr, "%s at line %d\n", cudaGetErrorName(code), line);
        exit(1);
    }
}
uint64_t lcgState = 50168;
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

typedef unsigned long long u64;
constexpr int N = 512, GROUPS = 10;
struct Input {
    double d;
    long long i;
    float f;
};

__device__ u64 bits(float v)
{
    return isnan(v) ? 0x7fc00000u : __float_as_uint(v);
} // NaN payloads are ignored
__device__ u64 bits(double v)
{
    return isnan(v) ? 0x7ff8ull << 48 : (u64)__double_as_longlong(v);
}
template <class T> __device__ u64 bits(T v)
{
    return (u64)v;
}
template <class T> __device__ u64 mix(T a, T b, T c, T d)
{
    return ((bits(a) * 1000003 + bits(b)) * 1000003 + bits(c)) * 1000003 + bits(d);
}
#define MODES(fn, x) mix(fn##_rn(x), fn##_rz(x), fn##_ru(x), fn##_rd(x))

__global__ void convert(const Input *in, u64 (*out)[N])
{
    const int t = blockIdx.x * blockDim.x + threadIdx.x;
    const float f = in[t].f;
    const double d = in[t].d;
    const long long i = in[t].i;
    out[0][t] = MODES(__float2int, f) + 3 * MODES(__float2uint, f);
    out[1][t] = MODES(__float2ll, f) + 3 * MODES(__float2ull, f);
    out[2][t] = MODES(__double2int, d) + 3 * MODES(__double2uint, d);
    out[3][t] = MODES(__double2ll, d) + 3 * MODES(__double2ull, d);
    out[4][t] = MODES(__int2float, (int)i) + 3 * MODES(__uint2float, (unsigned)i);
    out[5][t] = MODES(__ll2float, i) + 3 * MODES(__ull2float, (u64)i);
    out[6][t] = MODES(__ll2double, i) + 3 * MODES(__ull2double, (u64)i);
    out[7][t] = MODES(__double2float, d) + 3 * bits((double)f);
    out[8][t] = mix(rintf(f), truncf(f), ceilf(f), floorf(f)) + 3 * bits(roundf(f)) +
                5 * bits(__saturatef(fabsf(f)));
    out[9][t] = mix(rint(d), trunc(d), ceil(d), floor(d)) + 3 * bits(round(d));
}

int main()
{
    const double special[] = {0.0,
                              NAN,
                              INFINITY,
                              0.5,
                              1.5,
                              2.5,
                              0.49999997,
                              1e-40,
                              1.4e-45,
                              7e-46,
                              5e-324,
                              1.1754943e-38,
                              8388607.5,
                              16777217.0,
                              2147483647.5,
                              2147483648.0,
                              4294967295.5,
                              9223372036854775808.0,
                              18446744073709551616.0,
                              3.4028234e38,
                              1e300};
    const int specials = sizeof special / sizeof special[0];
    static Input in[N];
    static u64 out[GROUPS][N];
    for (int t = 0; t < N; ++t) {
        u64 r = (u64)rnd() << 32;
        r |= rnd();
        in[t].i = t < 64 ? (long long)((1ull << t) + 1) : (long long)r >> t % 48;
        double v =
            t < 2 * specials ? special[t / 2] : std::ldexp(double(r >> 11), int(rnd() % 76) - 60);
        in[t].d = t % 2 ? -v : v;
        in[t].f = v > 3.5e38 ? (t % 2 ? -INFINITY : INFINITY) : (float)in[t].d;
    }
    Input *dIn;
    u64(*dOut)[N];
    REQUIRE_CUDA(cudaMalloc(&dIn, sizeof in));
    REQUIRE_CUDA(cudaMalloc(&dOut, sizeof out));
    REQUIRE_CUDA(cudaMemcpy(dIn, in, sizeof in, cudaMemcpyHostToDevice));
    convert<<<N / 64, 64>>>(dIn, dOut);
    REQUIRE_CUDA(cudaGetLastError());
    REQUIRE_CUDA(cudaMemcpy(out, dOut, sizeof out, cudaMemcpyDeviceToHost));
    const char *names[GROUPS] = {"f32->i32", "f32->i64", "f64->i32",  "f64->i64",  "i32->f32",
                                 "i64->f32", "i64->f64", "f64<->f32", "round f32", "round f64"};
    for (int g = 0; g < GROUPS; ++g)
        printf("%-9s all %08x special %08x nan %016llx\n", names[g], fnv(out[g], sizeof out[g]),
               fnv(out[g], 2 * specials * sizeof(u64)), out[g][2]);
    REQUIRE_CUDA(cudaFree(dIn));
    REQUIRE_CUDA(cudaFree(dOut));
    return 0;
}
