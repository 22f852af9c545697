// Surplus blocks, warps and lanes return before a barrier, and the remaining threads never need
// anything from them.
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
uint64_t lcgState = 17695;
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

const int BLOCK_SIZE = 128;

__global__ void reverseChunks(const int *in, int *out, int n)
{
    __shared__ int chunk[BLOCK_SIZE];
    int start = blockIdx.x * BLOCK_SIZE;
    int idx = start + threadIdx.x;
    if (idx >= n)
        return;

    int live = min(BLOCK_SIZE, n - start);
    chunk[threadIdx.x] = in[idx];
    __syncthreads();
    int mirrored = chunk[live - 1 - threadIdx.x];
    __syncthreads();
    chunk[threadIdx.x] = mirrored;
    __syncthreads();
    out[idx] = mirrored * 2 - chunk[0];
}

int main()
{
    const int capacity = 4 * BLOCK_SIZE;
    int in[capacity], out[capacity];
    for (int i = 0; i < capacity; i++)
        in[i] = rnd() % 10000;
    int *d_in, *d_out;
    REQUIRE_CUDA(cudaMalloc(&d_in, sizeof(in)));
    REQUIRE_CUDA(cudaMalloc(&d_out, sizeof(out)));
    REQUIRE_CUDA(cudaMemcpy(d_in, in, sizeof(in), cudaMemcpyHostToDevice));

    // whole blocks leave, then whole warps, then part of a warp, then all but one thread
    const int sizes[] = {256, 320, 429, 1};
    for (int n : sizes) {
        REQUIRE_CUDA(cudaMemset(d_out, 0, sizeof(out)));
        reverseChunks<<<capacity / BLOCK_SIZE, BLOCK_SIZE>>>(d_in, d_out, n);
        REQUIRE_CUDA(cudaGetLastError());
        REQUIRE_CUDA(cudaMemcpy(out, d_out, sizeof(out), cudaMemcpyDeviceToHost));
        printf("n=%d hash=%08x last=%d next=%d\n", n, fnv(out, sizeof(out)), out[n - 1], out[n]);
    }
    REQUIRE_CUDA(cudaFree(d_in));
    REQUIRE_CUDA(cudaFree(d_out));
    return 0;
}
