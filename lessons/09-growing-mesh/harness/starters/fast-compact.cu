/* Flag, scan and compact. It is right, but four arrays are read to compact one. Read
 * fast-compact.md first.
 *
 * Check with:  warpup check 09-growing-mesh/fast-compact */
#include "cuda_check.h"
#include "fast_compact.h"
#include "primitives/primitives.h"

enum { BLOCK_SIZE = 256 };

static __global__ void flag_words(int *flags, const unsigned *words, int n, unsigned limit)
{
    size_t i = (size_t)blockIdx.x * BLOCK_SIZE + threadIdx.x;
    if (i < n)
        flags[i] = words[i] < limit;
}

static __global__ void move_words(unsigned *kept, const int *places, const unsigned *words, int n,
                                  unsigned limit)
{
    size_t i = (size_t)blockIdx.x * BLOCK_SIZE + threadIdx.x;
    if (i < n && words[i] < limit)
        kept[places[i]] = words[i];
}

size_t keep_scratch_bytes(int n)
{
    // TODO: Ask for a ticket counter, and a status for each tile.
    return n * sizeof(int);
}

void keep_below(unsigned *d_kept, int *d_kept_count, const unsigned *d_words, int n, unsigned limit,
                void *d_scratch)
{
    // TODO: Do all three steps in one kernel, which reads each word once.
    int *d_places = (int *)d_scratch;
    int block_count = n / BLOCK_SIZE + 1;
    flag_words<<<block_count, BLOCK_SIZE>>>(d_places, d_words, n, limit);
    CUDA_CHECK(cudaGetLastError());
    int kept_count = device_exclusive_scan(d_places, d_places, n);
    move_words<<<block_count, BLOCK_SIZE>>>(d_kept, d_places, d_words, n, limit);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(d_kept_count, &kept_count, sizeof kept_count, cudaMemcpyHostToDevice));
}
