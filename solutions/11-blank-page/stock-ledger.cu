/* A stable sort by shelf, and then a thread for each shelf, which goes through its run in order. */
#include "cuda_check.h"
#include "primitives/primitives.h"
#include "stock-ledger.h"

enum { BLOCK_SIZE = 128 };

static __device__ Outcome at_opening(Shelf shelf)
{
    Outcome start = {shelf.stock, 0};
    return start;
}

static __device__ Outcome after_movement(Outcome before, int capacity, int amount)
{
    Outcome after = {before.stock + amount, before.penalty};
    if (after.stock > capacity)
        after.stock = capacity;
    if (after.stock < 0) {
        after.penalty += -after.stock;
        after.stock = 0;
    }
    return after;
}

/* The sort wants keys and values in two arrays, and works in place. */
static __global__ void split_movements(unsigned *keys, int *amounts, const Movement *movements,
                                       int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    keys[i] = movements[i].shelf;
    amounts[i] = movements[i].amount;
}

/* The place of the first sorted key that is at least `key`, or n if there is none. */
static __device__ int first_at_least(const unsigned *keys, int n, unsigned key)
{
    int low = 0, high = n;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (keys[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* A shelf that nothing happened to has an empty run, and needs no special care. */
static __global__ void settle_shelves(Outcome *outcomes, const Shelf *shelves, int shelf_count,
                                      const unsigned *keys, const int *amounts, int n)
{
    int s = blockIdx.x * blockDim.x + threadIdx.x;
    if (s >= shelf_count)
        return;
    Shelf shelf = shelves[s];
    Outcome outcome = at_opening(shelf);
    int begin = first_at_least(keys, n, s), end = first_at_least(keys, n, s + 1);
    for (int i = begin; i < end; i++)
        outcome = after_movement(outcome, shelf.capacity, amounts[i]);
    outcomes[s] = outcome;
}

/* At least one, so that a launch for nothing is harmless. */
static int blocks_for(int n)
{
    return n == 0 ? 1 : (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
}

void settle_day(Outcome *d_outcomes, const Shelf *d_shelves, int shelf_count,
                const Movement *d_movements, int n)
{
    unsigned *d_keys;
    int *d_amounts;
    CUDA_CHECK(cudaMalloc(&d_keys, n * sizeof *d_keys));
    CUDA_CHECK(cudaMalloc(&d_amounts, n * sizeof *d_amounts));

    split_movements<<<blocks_for(n), BLOCK_SIZE>>>(d_keys, d_amounts, d_movements, n);
    CUDA_CHECK(cudaGetLastError());
    device_sort_pairs(d_keys, d_amounts, n); // Stable, so each run stays in the day's order.
    settle_shelves<<<blocks_for(shelf_count), BLOCK_SIZE>>>(d_outcomes, d_shelves, shelf_count,
                                                            d_keys, d_amounts, n);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaFree(d_amounts));
    CUDA_CHECK(cudaFree(d_keys));
}
