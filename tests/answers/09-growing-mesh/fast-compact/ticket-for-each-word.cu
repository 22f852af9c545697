// Expect wrong-result: an append buffer reads each word once, but does not keep their order.
// Says: not in their order
#include "cuda_check.h"
#include "fast_compact.h"

__global__ void append(unsigned *kept, int *kept_count, const unsigned *words, int n,
                       unsigned limit)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && words[i] < limit)
        kept[atomicAdd(kept_count, 1)] = words[i];
}

size_t keep_scratch_bytes(int)
{
    return 0;
}

void keep_below(unsigned *d_kept, int *d_kept_count, const unsigned *d_words, int n, unsigned limit,
                void *)
{
    CUDA_CHECK(cudaMemset(d_kept_count, 0, sizeof(int)));
    append<<<n / 256 + 1, 256>>>(d_kept, d_kept_count, d_words, n, limit);
    CUDA_CHECK(cudaGetLastError());
}
