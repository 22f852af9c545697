// Builds linked lists on the device heap in one kernel, then sums and frees them from other threads
// in a second.
#include <cassert>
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
uint64_t lcgState = 43726;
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

struct Cell {
    int value;
    Cell *next;
};

__global__ void buildLists(const int *lengths, Cell **heads)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    Cell *head = nullptr;
    for (int k = 0; k < lengths[id]; k++) {
        Cell *cell = (Cell *)malloc(sizeof(Cell));
        assert(cell != nullptr);
        cell->value = id * 7 + k * k;
        cell->next = head;
        head = cell;
    }
    heads[id] = head;
}

__global__ void drainLists(Cell **heads, int *out, int n)
{
    __shared__ int *scratch;
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    if (threadIdx.x == 0) {
        scratch = new int[blockDim.x];
        assert(scratch != nullptr);
        memset(scratch, 0, blockDim.x * sizeof(int));
    }
    __syncthreads();
    for (Cell *cell = heads[n - 1 - id]; cell;) {
        Cell *next = cell->next;
        scratch[threadIdx.x] = scratch[threadIdx.x] * 3 + cell->value;
        free(cell);
        cell = next;
    }
    __syncthreads();
    out[id] = scratch[threadIdx.x] - scratch[(threadIdx.x + 1) % blockDim.x];
    __syncthreads();
    if (threadIdx.x == 0)
        delete[] scratch;
}

int main()
{
    const int n = 192;
    int lengths[n], out[n], *dLengths, *dOut;
    for (int &length : lengths)
        length = rnd() % 7;
    Cell **dHeads;
    REQUIRE_CUDA(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 16 << 20));
    REQUIRE_CUDA(cudaMalloc(&dLengths, sizeof lengths));
    REQUIRE_CUDA(cudaMalloc(&dOut, sizeof out));
    REQUIRE_CUDA(cudaMalloc(&dHeads, n * sizeof(Cell *)));
    REQUIRE_CUDA(cudaMemcpy(dLengths, lengths, sizeof lengths, cudaMemcpyHostToDevice));
    buildLists<<<n / 64, 64>>>(dLengths, dHeads);
    REQUIRE_CUDA(cudaGetLastError());
    drainLists<<<n / 48, 48>>>(dHeads, dOut, n);
    REQUIRE_CUDA(cudaGetLastError());
    REQUIRE_CUDA(cudaMemcpy(out, dOut, sizeof out, cudaMemcpyDeviceToHost));
    printf("lists %08x samples %d %d %d\n", fnv(out, sizeof out), out[0], out[100], out[n - 1]);
    REQUIRE_CUDA(cudaFree(dLengths));
    REQUIRE_CUDA(cudaFree(dOut));
    REQUIRE_CUDA(cudaFree(dHeads));
    return 0;
}
