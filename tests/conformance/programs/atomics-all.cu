// Applies every integer atomic, exact float and double atomicAdd, and CAS loops whose results
// ignore ordering.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
#include <vector>

#define REQUIRE_CUDA(ans) requireSuccess((ans), __LINE__)
inline void requireSuccess(cudaError_t code, int line)
{
    if (code != cudaSuccess) {
        fprintf(stderr, "%s at line %d\n", cudaGetErrorName(code), line);
        exit(1);
    }
}
uint64_t lcgState = 34432;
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
struct Totals {
    u64 add64, max64, xor64, product;
    long long min64;
    double addDouble;
    int add, sub, lo, hi, token;
    unsigned umin, umax, inc, dec, andBits, orBits, xorBits;
    float addFloat, maxFloat;
};

__device__ void atomicMaxFloat(float *address, float value)
{
    int *bits = (int *)address, seen = atomicOr(bits, 0), assumed;
    do {
        assumed = seen;
        if (__int_as_float(assumed) >= value)
            break;
        seen = atomicCAS(bits, assumed, __float_as_int(value));
    } while (seen != assumed);
}

__global__ void hammer(const unsigned *in, Totals *t, int *tokens)
{
    __shared__ int blockSum;
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const unsigned u = in[i];
    const int v = int(u % 2001) - 1000;
    if (threadIdx.x == 0)
        blockSum = 0;
    __syncthreads();
    atomicAdd_block(&blockSum, v);
    atomicSub(&t->sub, v);
    atomicMin(&t->lo, v);
    atomicMax(&t->hi, v);
    atomicMin(&t->umin, u);
    atomicMax(&t->umax, u);
    atomicXor(&t->xorBits, u);
    atomicInc(&t->inc, 99u);
    atomicDec(&t->dec, 76u);
    atomicOr(&t->orBits, u & 0x0ff0f00fu);
    atomicAnd(&t->andBits, u | 0xa5a50000u);
    atomicAdd(&t->add64, (u64)u << 8);
    atomicMax(&t->max64, (u64)u << 32 | i);
    atomicXor(&t->xor64, (u64)u * u);
    atomicMin(&t->min64, v * 10000000000LL);
    atomicAdd(&t->addFloat, v * 0.5f); // every partial sum is exactly representable
    atomicAdd(&t->addDouble, u * 0.25);
    atomicMaxFloat(&t->maxFloat, v / 8.0f);
    tokens[i] = atomicExch(&t->token, i + 1);
    if (i % 37 == 0)
        for (u64 guess = 1, seen; (seen = atomicCAS(&t->product, guess, guess * (u | 1))) != guess;)
            guess = seen;
    __syncthreads();
    if (threadIdx.x == 0)
        atomicAdd(&t->add, blockSum);
}

int main()
{
    const int n = 1536;
    std::vector<unsigned> in(n);
    for (auto &u : in)
        u = rnd();
    Totals t = {}, *dTotals;
    t.product = 1;
    t.umin = t.andBits = ~0u;
    t.maxFloat = -1e30f;
    unsigned *dIn;
    int *dTokens, tokens[n + 1];
    REQUIRE_CUDA(cudaMalloc(&dIn, n * sizeof(unsigned)));
    REQUIRE_CUDA(cudaMalloc(&dTokens, n * sizeof(int)));
    REQUIRE_CUDA(cudaMalloc(&dTotals, sizeof t));
    REQUIRE_CUDA(cudaMemcpy(dIn, in.data(), n * sizeof(unsigned), cudaMemcpyHostToDevice));
    REQUIRE_CUDA(cudaMemcpy(dTotals, &t, sizeof t, cudaMemcpyHostToDevice));
    hammer<<<n / 128, 128>>>(dIn, dTotals, dTokens);
    REQUIRE_CUDA(cudaGetLastError());
    REQUIRE_CUDA(cudaMemcpy(&t, dTotals, sizeof t, cudaMemcpyDeviceToHost));
    REQUIRE_CUDA(cudaMemcpy(tokens, dTokens, n * sizeof(int), cudaMemcpyDeviceToHost));
    tokens[n] = t.token;
    std::sort(tokens, tokens + n + 1);
    printf("add %d sub %d min %d max %d umin %u umax %u\n", t.add, t.sub, t.lo, t.hi, t.umin,
           t.umax);
    printf("inc %u dec %u and %08x or %08x xor %08x\n", t.inc, t.dec, t.andBits, t.orBits,
           t.xorBits);
    printf("add64 %llu max64 %llx xor64 %llx min64 %lld\n", t.add64, t.max64, t.xor64, t.min64);
    printf("float %.1f double %.2f max %.3f product %llx\n", t.addFloat, t.addDouble, t.maxFloat,
           t.product);
    printf("tokens %08x\n", fnv(tokens, sizeof tokens));
    REQUIRE_CUDA(cudaFree(dIn));
    REQUIRE_CUDA(cudaFree(dTokens));
    REQUIRE_CUDA(cudaFree(dTotals));
    return 0;
}
