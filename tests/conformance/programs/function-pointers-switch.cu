// Interprets a byte-code per thread with a dense switch, a device function-pointer table and a
// pointer passed from the host.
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
uint64_t lcgState = 35823;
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

typedef unsigned (*BinaryOp)(unsigned, unsigned);
__device__ unsigned opAdd(unsigned a, unsigned b)
{
    return a + b;
}
__device__ unsigned opMix(unsigned a, unsigned b)
{
    return (a ^ b) * 2654435761u;
}
__device__ unsigned opAverage(unsigned a, unsigned b)
{
    return (a & b) + ((a ^ b) >> 1);
}
__device__ unsigned opGcd(unsigned a, unsigned b)
{
    for (unsigned y = b % 1000, x = a;;) {
        if (y == 0)
            return a + x;
        unsigned r = x % y;
        x = y;
        y = r;
    }
}
__device__ BinaryOp opTable[4] = {opAdd, opMix, opAverage, opGcd};

const int THREADS = 320, STEPS = 40;

__global__ void interpret(const unsigned char *code, BinaryOp finish, unsigned *out)
{
    unsigned id = blockIdx.x * blockDim.x + threadIdx.x, acc = id, aux = 17;
    for (int pc = 0; pc < STEPS; pc++) {
        unsigned char op = code[pc * THREADS + id];
        switch (op & 15) {
        case 0:
            acc += aux;
            break;
        case 1:
            acc = ~acc;
            break;
        case 2:
            aux = acc >> 3; // falls through
        case 3:
            acc ^= 0x5bd1e995u;
            break;
        case 4:
            acc = acc * 33 + op;
            break;
        case 5: {
            unsigned t = acc;
            acc = aux;
            aux = t;
            break;
        }
        case 6:
            if (acc & 1)
                pc++;
            break;
        case 7:
            aux += __popc(acc);
            continue;
        case 8:
        case 9:
            acc = opTable[op >> 6](acc, aux);
            break;
        case 10:
            acc /= (aux & 7) + 1;
            break;
        case 11:
            acc = __brev(acc);
            break;
        case 12:
            aux -= pc;
            break;
        case 13:
            if (op > 240)
                pc = STEPS;
            break;
        default:
            acc -= 99;
        }
        aux++;
    }
    out[id] = finish(acc, aux);
}

int main()
{
    static unsigned char code[STEPS * THREADS];
    for (auto &c : code)
        c = rnd() & 0xff;
    unsigned char *dCode;
    unsigned *dOut, out[THREADS];
    BinaryOp ops[4];
    REQUIRE_CUDA(cudaMalloc(&dCode, sizeof code));
    REQUIRE_CUDA(cudaMalloc(&dOut, sizeof out));
    REQUIRE_CUDA(cudaMemcpy(dCode, code, sizeof code, cudaMemcpyHostToDevice));
    REQUIRE_CUDA(cudaMemcpyFromSymbol(ops, opTable, sizeof ops));
    for (int k = 0; k < 4; k++) {
        interpret<<<THREADS / 64, 64>>>(dCode, ops[k], dOut);
        REQUIRE_CUDA(cudaGetLastError());
        REQUIRE_CUDA(cudaMemcpy(out, dOut, sizeof out, cudaMemcpyDeviceToHost));
        printf("finish %d: %08x %u %u\n", k, fnv(out, sizeof out), out[0], out[THREADS - 1]);
    }
    REQUIRE_CUDA(cudaFree(dCode));
    REQUIRE_CUDA(cudaFree(dOut));
    return 0;
}
