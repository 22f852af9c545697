/* A breadth-first search, with a launch for each frontier and a thread for each body in it. */
#include "cuda_check.h"
#include "frontier.h"

enum { BLOCK_SIZE = 128 };

/* Thread k takes body k of the frontier, and puts those that it reaches first into the next. */
static __global__ void spread(int *hops, int *next, int *next_count, const int *frontier, int count,
                              const int *starts, const int *others, int hop)
{
    int k = blockIdx.x * blockDim.x + threadIdx.x;
    if (k >= count)
        return;

    int i = frontier[k];
    for (int e = starts[i]; e < starts[i + 1]; e++) {
        int j = others[e];
        // Of all the threads that find j, one wins. So no body is listed twice, and n places do.
        if (atomicCAS(&hops[j], UNREACHED, hop) == UNREACHED)
            next[atomicAdd(next_count, 1)] = j;
    }
}

void count_hops(int *d_hops, const int *d_starts, const int *d_others, int n, int source)
{
    int *d_frontier, *d_next, *d_next_count;
    CUDA_CHECK(cudaMalloc(&d_frontier, n * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&d_next, n * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&d_next_count, sizeof(int)));
    CUDA_CHECK(cudaMemset(d_hops, 0xff, n * sizeof(int))); // Four such bytes are UNREACHED.
    CUDA_CHECK(cudaMemset(d_hops + source, 0, sizeof(int)));
    CUDA_CHECK(cudaMemcpy(d_frontier, &source, sizeof(int), cudaMemcpyHostToDevice));

    for (int hop = 1, count = 1; count > 0; hop++) {
        CUDA_CHECK(cudaMemset(d_next_count, 0, sizeof(int)));
        int block_count = (count + BLOCK_SIZE - 1) / BLOCK_SIZE;
        spread<<<block_count, BLOCK_SIZE>>>(d_hops, d_next, d_next_count, d_frontier, count,
                                            d_starts, d_others, hop);
        CUDA_CHECK(cudaGetLastError());
        CUDA_CHECK(cudaMemcpy(&count, d_next_count, sizeof(int), cudaMemcpyDeviceToHost));
        int *d_spent = d_frontier;
        d_frontier = d_next;
        d_next = d_spent;
    }

    CUDA_CHECK(cudaFree(d_next_count));
    CUDA_CHECK(cudaFree(d_next));
    CUDA_CHECK(cudaFree(d_frontier));
}
