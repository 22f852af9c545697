// Exercises the four warp shuffles with full and partial masks, narrow widths and 64-bit values.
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
uint64_t lcgState = 41326;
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

constexpr unsigned FULL_MASK = 0xffffffffu;
constexpr int N = 640, TESTS = 7;

__global__ void shuffles(const int *in, long long (*out)[N])
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x % warpSize;
    const int v = in[i];

    int sum = v;
    for (int d = warpSize / 2; d > 0; d /= 2)
        sum += __shfl_down_sync(FULL_MASK, sum, d);
    out[0][i] = __shfl_sync(FULL_MASK, sum, 0);

    long long scan = v * 1000000007LL;
    for (int d = 1; d < 32; d <<= 1) {
        long long below = __shfl_up_sync(FULL_MASK, scan, d);
        if (lane >= d)
            scan += below;
    }
    out[1][i] = scan;

    float top = v;
    for (int m = 4; m; m >>= 1)
        top = fmaxf(top, __shfl_xor_sync(FULL_MASK, top, m, 8));
    out[2][i] = (long long)top;

    out[3][i] =
        (long long)(4.0 * __shfl_sync(FULL_MASK, v * 0.25, lane + 5, 16)); // wraps in each half
    out[4][i] = __shfl_down_sync(FULL_MASK, v, 3, 4) - __shfl_up_sync(FULL_MASK, v, 2, 16);

    if (lane < 12)
        out[5][i] = __shfl_sync(0x00000fffu, v, 11 - lane);
    else
        out[5][i] = -__shfl_xor_sync(0xfffff000u, v, 1);

    const unsigned odd = __ballot_sync(FULL_MASK, v & 1);
    int leader = 0;
    if (v & 1)
        leader = __shfl_sync(odd, v, __ffs(odd) - 1);
    out[6][i] = leader;
}

int main()
{
    static int in[N];
    static long long out[TESTS][N];
    for (int &v : in)
        v = int(rnd() % 20000) - 10000;
    int *dIn;
    long long(*dOut)[N];
    REQUIRE_CUDA(cudaMalloc(&dIn, sizeof in));
    REQUIRE_CUDA(cudaMalloc(&dOut, sizeof out));
    REQUIRE_CUDA(cudaMemcpy(dIn, in, sizeof in, cudaMemcpyHostToDevice));
    shuffles<<<N / 128, 128>>>(dIn, dOut);
    REQUIRE_CUDA(cudaGetLastError());
    REQUIRE_CUDA(cudaMemcpy(out, dOut, sizeof out, cudaMemcpyDeviceToHost));
    const char *names[TESTS] = {"sum", "scan", "max of 8", "rotate", "edges", "split", "leader"};
    for (int t = 0; t < TESTS; ++t)
        printf("%s %08x %lld %lld\n", names[t], fnv(out[t], sizeof out[t]), out[t][1],
               out[t][N - 1]);
    REQUIRE_CUDA(cudaFree(dIn));
    REQUIRE_CUDA(cudaFree(dOut));
    return 0;
}
