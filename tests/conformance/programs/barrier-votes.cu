// Drives an odd-even sort and block statistics with __syncthreads_or, __syncthreads_and and
// __syncthreads_count.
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

static uint32_t seed = 85639u;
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

#define WIDTH 80 // deliberately not a whole number of warps
#define BLOCKS 6

__device__ int orderPair(int *s, int left)
{
    if (left + 1 >= WIDTH || s[left] <= s[left + 1])
        return 0;
    int tmp = s[left];
    s[left] = s[left + 1];
    s[left + 1] = tmp;
    return 1;
}

__global__ void sortRows(int *rows, int4 *stats)
{
    __shared__ int s[WIDTH];
    int t = threadIdx.x, mine = rows[blockIdx.x * WIDTH + t];
    s[t] = mine;
    int large = __syncthreads_count(mine > 500);
    int sortedAtStart = __syncthreads_and(t == 0 || s[t - 1] <= mine) != 0;
    int rounds = 0, changed;
    do {
        changed = t % 2 == 0 ? orderPair(s, t) : 0;
        __syncthreads();
        if (t % 2 == 1)
            changed = orderPair(s, t);
        rounds++;
    } while (__syncthreads_or(changed));
    int distinct = __syncthreads_count(t == 0 || s[t - 1] != s[t]);
    rows[blockIdx.x * WIDTH + t] = s[t];
    if (t == WIDTH - 1)
        stats[blockIdx.x] = make_int4(large, sortedAtStart, rounds, distinct);
}

int main()
{
    int rows[BLOCKS][WIDTH], *d_rows;
    int4 stats[BLOCKS], *d_stats;
    for (int b = 0; b < BLOCKS; b++)
        for (int i = 0; i < WIDTH; i++)
            rows[b][i] = b == 2 ? i * 9 : (int)(rnd() % 1000);
    CUDA_CHECK(cudaMalloc(&d_rows, sizeof(rows)));
    CUDA_CHECK(cudaMalloc(&d_stats, sizeof(stats)));
    CUDA_CHECK(cudaMemcpy(d_rows, rows, sizeof(rows), cudaMemcpyHostToDevice));
    sortRows<<<BLOCKS, WIDTH>>>(d_rows, d_stats);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(rows, d_rows, sizeof(rows), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaMemcpy(stats, d_stats, sizeof(stats), cudaMemcpyDeviceToHost));
    for (int b = 0; b < BLOCKS; b++)
        printf("row %d %08x large %d presorted %d rounds %d distinct %d\n", b,
               fnv(rows[b], sizeof(rows[b])), stats[b].x, stats[b].y, stats[b].z, stats[b].w);
    CUDA_CHECK(cudaFree(d_rows));
    CUDA_CHECK(cudaFree(d_stats));
    return 0;
}
