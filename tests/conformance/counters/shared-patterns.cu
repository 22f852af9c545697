// Shared-memory access patterns whose bank conflicts a real GPU has counted. Each kernel makes one
// patterned load or store; what else it does in shared memory has no conflict.
#include <stdio.h>

enum { TILE_BYTES = 16384, THREADS = 64 };

// In assembly, so that the access keeps its width and is neither merged nor dropped.
template <int BYTES> __device__ unsigned load(unsigned at)
{
    unsigned a = 0, b = 0, c = 0, d = 0;
    if (BYTES == 1)
        asm volatile("ld.volatile.shared.u8 %0, [%1];" : "=r"(a) : "r"(at));
    if (BYTES == 2)
        asm volatile("ld.volatile.shared.u16 %0, [%1];" : "=r"(a) : "r"(at));
    if (BYTES == 4)
        asm volatile("ld.volatile.shared.u32 %0, [%1];" : "=r"(a) : "r"(at));
    if (BYTES == 8)
        asm volatile("ld.volatile.shared.v2.u32 {%0, %1}, [%2];" : "=r"(a), "=r"(b) : "r"(at));
    if (BYTES == 16)
        asm volatile("ld.volatile.shared.v4.u32 {%0, %1, %2, %3}, [%4];"
                     : "=r"(a), "=r"(b), "=r"(c), "=r"(d)
                     : "r"(at));
    return a + b + c + d;
}

template <int BYTES> __device__ unsigned store(unsigned at)
{
    if (BYTES == 1)
        asm volatile("st.volatile.shared.u8 [%0], %0;" ::"r"(at));
    if (BYTES == 4)
        asm volatile("st.volatile.shared.u32 [%0], %0;" ::"r"(at));
    if (BYTES == 8)
        asm volatile("st.volatile.shared.v2.u32 [%0], {%0, %0};" ::"r"(at));
    if (BYTES == 16)
        asm volatile("st.volatile.shared.v4.u32 [%0], {%0, %0, %0, %0};" ::"r"(at));
    return 0;
}

__device__ unsigned scattered(unsigned t)
{
    return (t * t * 2654435761u + t * 40503u) >> 24;
}

// Each warp has a tile of its own. `index` is in elements of the access's size, from lane t.
#define PATTERN(name, access, bytes, index, takes_part)                                        \
    extern "C" __global__ void name(unsigned *out)                                             \
    {                                                                                          \
        __shared__ __align__(128) unsigned tiles[THREADS / 32][TILE_BYTES / 4];                \
        unsigned t = threadIdx.x % 32, *tile = tiles[threadIdx.x / 32], sum = 0;               \
        _Pragma("unroll 1") for (unsigned k = t; k < TILE_BYTES / 4; k += 32) tile[k] = k;     \
        __syncthreads();                                                                       \
        if (takes_part)                                                                        \
            sum = access<bytes>((unsigned)__cvta_generic_to_shared(tile) + (index) * (bytes)); \
        out[threadIdx.x] = sum;                                                                \
    }
#include "shared-patterns.inc"
#undef PATTERN

int main(void)
{
    unsigned *d_out;
    cudaMalloc(&d_out, THREADS * sizeof *d_out);
#define PATTERN(name, access, bytes, index, takes_part) name<<<1, THREADS>>>(d_out);
#include "shared-patterns.inc"
    cudaError_t status = cudaDeviceSynchronize();
    cudaFree(d_out);
    puts(status == cudaSuccess ? "ok" : cudaGetErrorName(status));
    return status != cudaSuccess;
}
