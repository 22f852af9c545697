// Hashes 64-, 32-, 16- and 8-bit arithmetic, division, high multiplies and bit intrinsics over edge
// and random operands.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>

#define CUDA_CHECK(call)                                                          \
    do {                                                                          \
        cudaError_t err_ = (call);                                                \
        if (err_ != cudaSuccess) {                                                \
            fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(err_)); \
            exit(1);                                                              \
        }                                                                         \
    } while (0)

static uint32_t seed = 63391u;
static uint32_t rnd()
{
    seed = seed * 1664525u + 1013904223u;
    return seed ^ (seed >> 16);
}
static uint32_t fnv(const void *data, size_t bytes)
{
    uint32_t h = 2166136261u;
    for (size_t i = 0; i < bytes; i++)
        h = (h ^ ((const unsigned char *)data)[i]) * 16777619u;
    return h;
}

typedef unsigned long long u64;
typedef long long i64;
enum { N = 1024, GROUPS = 9 };

__device__ u64 fold(u64 v)
{
    return v;
}
template <class... Rest> __device__ u64 fold(u64 v, Rest... rest)
{
    return v + 0x100000001b3ull * fold(rest...);
}

__global__ void compute(const u64 *as, const u64 *bs, u64 *out)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const u64 a = as[i], b = bs[i];
    const i64 sa = a, sb = b;
    const unsigned x = a, y = b, s = b & 63;
    const int sx = x, sy = y;
    const short h = ((const short *)as)[4 * i], k = (short)b;
    const signed char c = ((const signed char *)as)[8 * i + 1];
    const unsigned char d = b;
    const i64 den64 = sb == 0 || sb == -1 ? 3 : sb;
    const int den32 = sy == 0 || sy == -1 ? -7 : sy;
    out += i;
    out[0 * N] =
        fold(a + b, a - b, a * b, a << s, a >> s, sa >> s, min(sa, sb), max(a, b), ~a & b, sa < sb);
    out[1 * N] =
        fold(sa / den64, sa % den64, a / (b | 1), a % (b | 1), sa / 1000, a % 1000000007u, sa % 16);
    out[2 * N] = fold(sx / den32, sx % den32, x / (y | 1), x % (y | 1), sx / 7, sx % 10, x / 3,
                      sx / 8, abs(sx / 2));
    out[3 * N] =
        fold(__mulhi(sx, sy), __umulhi(x, y), __mul64hi(sa, sb), __umul64hi(a, b), (i64)sx * sy,
             __mul24(sx, sy), __umul24(x, y), __hadd(sx, sy), __urhadd(x, y), __usad(x, y, 5));
    out[4 * N] =
        fold((short)(h + k), (unsigned short)(h * k), h >> (s & 15), h / (k ? k : 1),
             (unsigned short)h % ((unsigned short)k | 1), h < k ? h : k, (unsigned short)h >> 3);
    out[5 * N] = fold((signed char)(c + d), (unsigned char)(c * d), c >> 2, c / (d | 1), c % 5,
                      min(255, d + 100), __dp4a(sx, sy, 9), __vaddus4(x, y), __vabsdiffu4(x, y));
    out[6 * N] = fold(__brev(x), __brevll(a), __clz(sx), __clzll(sa), __ffs(sx), __ffsll(sa),
                      __popc(x), __popcll(a));
    out[7 * N] = fold(__byte_perm(x, y, 0x0123), __byte_perm(x, y, (a >> 32) & 0x7777),
                      (x >> 5) & 0x7ff, (int)(x << 7) >> 20, (x & ~0xff00u) | (y & 0xff) << 8);
    out[8 * N] = fold(__funnelshift_l(x, y, s), __funnelshift_lc(x, y, s), __funnelshift_r(x, y, s),
                      __funnelshift_rc(x, y, s), x << 13 | x >> 19, a << s | a >> (-s & 63));
}

int main()
{
    const u64 edges[12] = {0,          1,          ~0ull,      32,         0x7f80,     0x8000,
                           0x7fffffff, 0x80000000, 0xffffffff, 1ull << 32, 1ull << 63, ~0ull >> 1};
    static u64 in[2][N], out[GROUPS][N];
    for (int i = 0; i < N; i++)
        for (int side = 0; side < 2; side++) {
            u64 v = (u64)rnd() << 32;
            v |= rnd();
            in[side][i] = i < 144 ? edges[side ? i % 12 : i / 12] : (u64)((i64)v >> rnd() % 56);
        }
    u64 *d_in, *d_out;
    CUDA_CHECK(cudaMalloc(&d_in, sizeof(in)));
    CUDA_CHECK(cudaMalloc(&d_out, sizeof(out)));
    CUDA_CHECK(cudaMemcpy(d_in, in, sizeof(in), cudaMemcpyHostToDevice));
    compute<<<N / 128, 128>>>(d_in, d_in + N, d_out);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(out, d_out, sizeof(out), cudaMemcpyDeviceToHost));
    const char *names[GROUPS] = {"alu64", "div64", "div32", "mulhi", "short",
                                 "char",  "bits",  "bytes", "funnel"};
    for (int g = 0; g < GROUPS; g++)
        printf("%-6s %08x %016llx\n", names[g], fnv(out[g], sizeof(out[g])), out[g][500]);
    CUDA_CHECK(cudaFree(d_in));
    CUDA_CHECK(cudaFree(d_out));
    return 0;
}
