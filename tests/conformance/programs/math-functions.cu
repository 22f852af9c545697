// Checks float, double and fast-intrinsic math functions against a host reference under a
// tolerance.
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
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
    static uint32_t s = 28498;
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

constexpr int N = 600, FUNCS = 9;

__global__ void evaluate(const float2 *in, float *single, double *wide, float *fast, float *exact)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= N)
        return;
    const float x = in[i].x, y = in[i].y; // x is positive, y has either sign
    const double u = x, v = y;
    const float s[FUNCS] = {sqrtf(x), rsqrtf(x), sinf(y),    cosf(x * 8192.0f),
                            expf(y),  logf(x),   powf(x, y), atan2f(y, x - 8.0f),
                            tanhf(y)};
    const double w[FUNCS] = {sqrt(u),   rsqrt(u),          sin(v), cos(u * 8192.0), exp(v), log(u),
                             pow(u, v), atan2(v, u - 8.0), tanh(v)};
    for (int f = 0; f < FUNCS; ++f) {
        single[f * N + i] = s[f];
        wide[f * N + i] = w[f];
    }
    fast[i] = __sinf(y * 0.5f) + __fdividef(__expf(y * 0.25f), x + 1.0f) + __logf(x);
    exact[i] = fmaf(__fsqrt_rn(x), __fdiv_rn(y, x), __fmul_rn(x, y));
}

static bool near(double got, double want, double tolerance)
{
    return std::fabs(got - want) <= tolerance * (1.0 + std::fabs(want));
}

int main()
{
    std::vector<float2> in(N);
    for (float2 &p : in) {
        p.x = (1 + rnd() % 20480) / 1024.0f;
        p.y = (int(rnd() % 12289) - 6144) / 1024.0f;
    }
    std::vector<float> single(FUNCS * N), fast(N), exact(N);
    std::vector<double> wide(FUNCS * N);
    float2 *d_in;
    float *d_floats;
    double *d_wide;
    check(cudaMalloc(&d_in, N * sizeof(float2)));
    check(cudaMalloc(&d_floats, (FUNCS + 2) * N * sizeof(float)));
    check(cudaMalloc(&d_wide, FUNCS * N * sizeof(double)));
    check(cudaMemcpy(d_in, in.data(), N * sizeof(float2), cudaMemcpyHostToDevice));
    evaluate<<<(N + 63) / 64, 64>>>(d_in, d_floats + 2 * N, d_wide, d_floats, d_floats + N);
    check(cudaGetLastError());
    check(cudaMemcpy(fast.data(), d_floats, N * sizeof(float), cudaMemcpyDeviceToHost));
    check(cudaMemcpy(exact.data(), d_floats + N, N * sizeof(float), cudaMemcpyDeviceToHost));
    check(cudaMemcpy(single.data(), d_floats + 2 * N, FUNCS * N * sizeof(float),
                     cudaMemcpyDeviceToHost));
    check(cudaMemcpy(wide.data(), d_wide, FUNCS * N * sizeof(double), cudaMemcpyDeviceToHost));

    int badSingle[FUNCS] = {}, badWide[FUNCS] = {}, badFast = 0;
    for (int i = 0; i < N; ++i) {
        const double u = in[i].x, v = in[i].y;
        const double want[FUNCS] = {std::sqrt(u),       1 / std::sqrt(u),     std::sin(v),
                                    std::cos(u * 8192), std::exp(v),          std::log(u),
                                    std::pow(u, v),     std::atan2(v, u - 8), std::tanh(v)};
        for (int f = 0; f < FUNCS; ++f) {
            badSingle[f] += !near(single[f * N + i], want[f], 1e-5);
            badWide[f] += !near(wide[f * N + i], want[f], 1e-13);
        }
        badFast += !near(fast[i], std::sin(v / 2) + std::exp(v / 4) / (u + 1) + std::log(u), 1e-4);
    }
    const char *names[FUNCS] = {"sqrt", "rsqrt", "sin",   "large cos", "exp",
                                "log",  "pow",   "atan2", "tanh"};
    for (int f = 0; f < FUNCS; ++f)
        printf("%s: float %s double %s\n", names[f], badSingle[f] ? "wrong" : "ok",
               badWide[f] ? "wrong" : "ok");
    printf("fast intrinsics %s\ncorrectly rounded %08x %a\n", badFast ? "wrong" : "ok", fnv(exact),
           exact[0]);
    check(cudaFree(d_in));
    check(cudaFree(d_floats));
    check(cudaFree(d_wide));
    return 0;
}
