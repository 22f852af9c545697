/* sum-with-cub for single floats. */
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>

#include "cuda_check.h"
#include "library_sums.h"
#include "scratch_arena.h"

enum { BLOCK_SIZE = 256 };

typedef struct {
    int *owners;
    float *forces;
} PushList;

static __global__ void deliver(float *totals, PushList runs, const int *run_count)
{
    int r = blockIdx.x * BLOCK_SIZE + threadIdx.x;
    if (r < *run_count)
        totals[runs.owners[r]] = runs.forces[r];
}

/* With no scratch memory, this and sum_runs() only say how much they need. */
static size_t sort_pushes(ScratchArena scratch, PushList sorted, const int *d_owners,
                          const float *d_forces, size_t push_count, int body_count)
{
    int end_bit = 1;
    while ((body_count - 1) >> end_bit)
        end_bit++;
    // CUB picks its tile size by the type of the count, and the one for 64 bits is faster here.
    CUDA_CHECK(cub::DeviceRadixSort::SortPairs(scratch.next, scratch.left_bytes, d_owners,
                                               sorted.owners, d_forces, sorted.forces, push_count,
                                               0, end_bit));
    return scratch.left_bytes;
}

static size_t sum_runs(ScratchArena scratch, PushList runs, int *d_run_count, PushList sorted,
                       int push_count)
{
    CUDA_CHECK(cub::DeviceReduce::ReduceByKey(scratch.next, scratch.left_bytes, sorted.owners,
                                              runs.owners, sorted.forces, runs.forces, d_run_count,
                                              cuda::std::plus<>(), push_count));
    return scratch.left_bytes;
}

static PushList take_list(ScratchArena *arena, int count)
{
    return {(int *)arena->allocate(count * sizeof(int)),
            (float *)arena->allocate(count * sizeof(float))};
}

size_t cub_sum_scratch_bytes(int body_count, int push_count)
{
    size_t lists_bytes = 2 * ScratchArena::round_up(push_count * sizeof(int)) +
                         2 * ScratchArena::round_up(body_count * sizeof(int));
    return lists_bytes + ScratchArena::round_up(sizeof(int)) +
           sort_pushes({}, {}, NULL, NULL, push_count, body_count) +
           sum_runs({}, {}, NULL, {}, push_count);
}

void cub_sum(float *d_totals, int body_count, const int *d_owners, const float *d_forces,
             int push_count, void *d_scratch, size_t scratch_bytes)
{
    ScratchArena arena = {(char *)d_scratch, scratch_bytes};
    PushList sorted = take_list(&arena, push_count);
    PushList runs = take_list(&arena, body_count);
    int *d_run_count = (int *)arena.allocate(sizeof(int));

    CUDA_CHECK(cudaMemsetAsync(d_totals, 0, body_count * sizeof(float)));
    sort_pushes(arena, sorted, d_owners, d_forces, push_count, body_count);
    sum_runs(arena, runs, d_run_count, sorted, push_count);
    deliver<<<body_count / BLOCK_SIZE + 1, BLOCK_SIZE>>>(d_totals, runs, d_run_count);
    CUDA_CHECK(cudaGetLastError());
}
