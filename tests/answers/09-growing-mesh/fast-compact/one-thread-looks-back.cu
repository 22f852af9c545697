// Expect passed: a few blocks take tile after tile, and one thread looks back, with fences.
#include "cuda_check.h"
#include "fast_compact.h"

enum { BLOCK_COUNT = 128, BLOCK_SIZE = 128, OWN_COUNT = 16, TILE_SIZE = BLOCK_SIZE * OWN_COUNT };
enum { NOTHING, COUNTED, TOTALLED };

typedef struct {
    int state, count, total;
} Status;

__device__ int look_back(Status *statuses, int tile, int count)
{
    statuses[tile].count = count;
    __threadfence();
    atomicExch(&statuses[tile].state, COUNTED);
    int before = 0;
    for (int earlier = tile - 1, state = NOTHING; earlier >= 0 && state != TOTALLED; earlier--) {
        do
            state = atomicAdd(&statuses[earlier].state, 0);
        while (state == NOTHING);
        __threadfence();
        before += state == TOTALLED ? statuses[earlier].total : statuses[earlier].count;
    }
    statuses[tile].total = before + count;
    __threadfence();
    atomicExch(&statuses[tile].state, TOTALLED);
    return before;
}

__global__ void compact(unsigned *kept, int *kept_count, const unsigned *words, int n,
                        unsigned limit, int *next_tile, Status *statuses)
{
    __shared__ unsigned staged[TILE_SIZE];
    __shared__ int tile, before, places[BLOCK_SIZE];
    int t = threadIdx.x;
    for (;;) {
        if (t == 0)
            tile = atomicAdd(next_tile, 1);
        __syncthreads();
        if (tile > n / TILE_SIZE)
            return;
        int first = tile * TILE_SIZE;
        for (int k = t; k < TILE_SIZE; k += BLOCK_SIZE)
            staged[k] = first + k < n ? words[first + k] : limit;
        __syncthreads();
        const unsigned *own = &staged[t * OWN_COUNT];
        places[t] = 0;
        for (int k = 0; k < OWN_COUNT; k++)
            places[t] += own[k] < limit;
        __syncthreads();
        if (t == 0) {
            int count = 0;
            for (int other = 0; other < BLOCK_SIZE; other++) {
                count += places[other];
                places[other] = count - places[other];
            }
            before = look_back(statuses, tile, count);
            if (tile == n / TILE_SIZE)
                *kept_count = before + count;
        }
        __syncthreads();
        for (int k = 0, place = before + places[t]; k < OWN_COUNT; k++)
            if (own[k] < limit)
                kept[place++] = own[k];
    }
}

size_t keep_scratch_bytes(int n)
{
    return (n / TILE_SIZE + 2) * sizeof(Status);
}

void keep_below(unsigned *d_kept, int *d_kept_count, const unsigned *d_words, int n, unsigned limit,
                void *d_scratch)
{
    CUDA_CHECK(cudaMemset(d_scratch, 0, keep_scratch_bytes(n)));
    compact<<<BLOCK_COUNT, BLOCK_SIZE>>>(d_kept, d_kept_count, d_words, n, limit, (int *)d_scratch,
                                         (Status *)d_scratch + 1);
    CUDA_CHECK(cudaGetLastError());
}
