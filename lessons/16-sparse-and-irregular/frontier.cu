/* The search stops after one hop. Read frontier.md first.
 *
 * Check with:  build/bin/warpup check 16-sparse-and-irregular/frontier */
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
        // TODO: This is the original's test. What if two threads find j at once?
        if (hops[j] == UNREACHED) {
            hops[j] = hop;
            next[atomicAdd(next_count, 1)] = j;
        }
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

    // TODO: This is the first round. Go on until a round reaches no new body.
    CUDA_CHECK(cudaMemset(d_next_count, 0, sizeof(int)));
    spread<<<1, BLOCK_SIZE>>>(d_hops, d_next, d_next_count, d_frontier, 1, d_starts, d_others, 1);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaFree(d_next_count));
    CUDA_CHECK(cudaFree(d_next));
    CUDA_CHECK(cudaFree(d_frontier));
}
