// Shares a pointer-holding object and a __managed__ counter between host and device over several
// rounds of Life.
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
uint64_t lcgState = 45745;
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

struct Board {
    int width, height;
    unsigned char *cells, *next;
    __device__ int at(int x, int y) const
    {
        return cells[(y + height) % height * width + (x + width) % width];
    }
};

__managed__ int population = 0;

__global__ void step(Board *board)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= board->width || y >= board->height)
        return;
    int around = -board->at(x, y);
    for (int k = 0; k < 9; ++k)
        around += board->at(x + k % 3 - 1, y + k / 3 - 1);
    bool alive = around == 3 || (around == 2 && board->at(x, y));
    board->next[y * board->width + x] = alive;
    if (alive)
        atomicAdd(&population, 1);
}

int main()
{
    const int w = 45, h = 30;
    Board *board;
    REQUIRE_CUDA(cudaMallocManaged(&board, sizeof(Board)));
    board->width = w;
    board->height = h;
    unsigned char *first, *second;
    REQUIRE_CUDA(cudaMallocManaged(&first, w * h));
    REQUIRE_CUDA(cudaMallocManaged(&second, w * h, cudaMemAttachGlobal));
    for (int i = 0; i < w * h; ++i)
        first[i] = rnd() % 3 == 0;

    for (int round = 0; round < 5; ++round) {
        board->cells = round % 2 ? second : first;
        board->next = round % 2 ? first : second;
        board->cells[rnd() % (w * h)] ^= 1; // the host edits the board between launches
        population = 0;
        step<<<dim3((w + 15) / 16, (h + 7) / 8), dim3(16, 8)>>>(board);
        REQUIRE_CUDA(cudaGetLastError());
        REQUIRE_CUDA(cudaDeviceSynchronize());
        printf("round %d: %08x population %d\n", round, fnv(board->next, w * h), population);
    }

    unsigned char copy[w * h];
    cudaPointerAttributes attributes;
    REQUIRE_CUDA(cudaMemcpy(copy, second, sizeof copy, cudaMemcpyDefault));
    REQUIRE_CUDA(cudaPointerGetAttributes(&attributes, second + 10));
    printf("copy %08x managed %d\n", fnv(copy, sizeof copy),
           attributes.type == cudaMemoryTypeManaged);
    REQUIRE_CUDA(cudaFree(first));
    REQUIRE_CUDA(cudaFree(second));
    REQUIRE_CUDA(cudaFree(board));
    return 0;
}
