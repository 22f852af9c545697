/* Every body offers its label to its neighbours, and offers again whenever it has got a better. */
#include "clusters.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128 };

typedef struct {
    int *frontier, *next;
    int *next_count;
    int *listed_in; // For each body, the last round that put it into `next`, or 0.
} Lists;

static __device__ int row_start(Heap heap, int i)
{
    return heap.starts[i];
}

/* The body that entry e stands for, in body i's row. */
static __device__ int other_body(Heap heap, int i, int e)
{
    return heap.others[e];
}

static __device__ bool do_stick(Heap heap, int i, int j)
{
    int a = heap.kinds[i], b = heap.kinds[j];
    return a == b;
}

static __global__ void name_bodies(int *labels, Lists lists, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        labels[i] = lists.frontier[i] = i;
        lists.listed_in[i] = 0;
    }
}

/* Thread k offers the label of body k of the frontier, and lists the bodies that take it. */
static __global__ void offer_labels(int *labels, Lists lists, int count, Heap heap, int round)
{
    int k = blockIdx.x * blockDim.x + threadIdx.x;
    if (k >= count)
        return;

    int i = lists.frontier[k];
    // Another thread may be bettering it. That one lists i again, so either value will do.
    int label = *(volatile int *)&labels[i];
    for (int e = row_start(heap, i); e < row_start(heap, i + 1); e++) {
        int j = other_body(heap, i, e);
        bool is_taken = do_stick(heap, i, j) && atomicMin(&labels[j], label) > label;
        if (is_taken && atomicExch(&lists.listed_in[j], round) != round)
            lists.next[atomicAdd(lists.next_count, 1)] = j;
    }
}

void label_clusters(int *d_labels, Heap heap)
{
    int n = heap.n;
    if (n == 0)
        return; // A launch of no blocks is an error.

    Lists lists;
    CUDA_CHECK(cudaMalloc(&lists.frontier, n * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&lists.next, n * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&lists.next_count, sizeof(int)));
    CUDA_CHECK(cudaMalloc(&lists.listed_in, n * sizeof(int)));
    name_bodies<<<(n + BLOCK_SIZE - 1) / BLOCK_SIZE, BLOCK_SIZE>>>(d_labels, lists, n);
    CUDA_CHECK(cudaGetLastError());

    for (int round = 1, count = n; count > 0; round++) {
        CUDA_CHECK(cudaMemset(lists.next_count, 0, sizeof(int)));
        int block_count = (count + BLOCK_SIZE - 1) / BLOCK_SIZE;
        offer_labels<<<block_count, BLOCK_SIZE>>>(d_labels, lists, count, heap, round);
        CUDA_CHECK(cudaGetLastError());
        CUDA_CHECK(cudaMemcpy(&count, lists.next_count, sizeof(int), cudaMemcpyDeviceToHost));
        int *d_spent = lists.frontier;
        lists.frontier = lists.next;
        lists.next = d_spent;
    }

    CUDA_CHECK(cudaFree(lists.listed_in));
    CUDA_CHECK(cudaFree(lists.next_count));
    CUDA_CHECK(cudaFree(lists.next));
    CUDA_CHECK(cudaFree(lists.frontier));
}
