/* Inputs whose results are known in closed form, at sizes where a sum or an index could overflow.
 */
#include <float.h>
#include <limits.h>

#include "cuda_check.h"
#include "fast_compact.h"
#include "fast_sum.h"

enum { BLOCK_SIZE = 256, MOST_PUSHES = 1 << 28, SKIPPED = 77 };
static const size_t ARRAY_BYTES = 4ULL << 31;
static const unsigned TOP_BIT = 1U << 31;

static __device__ size_t thread_index(void)
{
    return (size_t)blockIdx.x * BLOCK_SIZE + threadIdx.x;
}

static __global__ void fill_forces(float *forces, float force)
{
    forces[thread_index()] = force;
}

/* Word i is i, with the top bit set unless i is a multiple of period. */
static __global__ void fill_words(unsigned *words, unsigned period)
{
    unsigned i = thread_index();
    words[i] = i % period ? i | TOP_BIT : i;
}

static __global__ void find_wrong(int *is_wrong, const unsigned *kept, size_t count,
                                  unsigned period)
{
    size_t i = thread_index();
    if (i < count && kept[i] != i * period)
        *is_wrong = 1;
}

static bool sum_of_most_pushes_does_not_overflow(char *d_in, char *d_out, float force)
{
    int *d_owners = (int *)d_in;
    float *d_forces = (float *)(d_owners + MOST_PUSHES);
    CUDA_CHECK(cudaMemset(d_owners, 0, MOST_PUSHES * sizeof(int)));
    fill_forces<<<MOST_PUSHES / BLOCK_SIZE, BLOCK_SIZE>>>(d_forces, force);
    float *d_total = d_forces + MOST_PUSHES;
    sum_repeatably(d_total, 1, d_owners, d_forces, MOST_PUSHES, d_out);
    float total, want = force * MOST_PUSHES;
    CUDA_CHECK(cudaMemcpy(&total, d_total, sizeof total, cudaMemcpyDeviceToHost));
    printf("2^28 pushes of %.9g: expected %.9g, found %.9g\n", force, want, total);
    return total == want;
}

static bool most_words_are_compacted(unsigned *d_words, unsigned *d_kept, unsigned period)
{
    int *d_results, results[2]; // The count, and whether a word is wrong.
    void *d_scratch;
    CUDA_CHECK(cudaMalloc(&d_results, sizeof results));
    CUDA_CHECK(cudaMemset(d_results, 0, sizeof results));
    CUDA_CHECK(cudaMalloc(&d_scratch, keep_scratch_bytes(INT_MAX)));
    int want = (INT_MAX - 1) / period + 1;
    fill_words<<<TOP_BIT / BLOCK_SIZE, BLOCK_SIZE>>>(d_words, period);
    keep_below(d_kept, &d_results[0], d_words, INT_MAX, TOP_BIT, d_scratch);
    find_wrong<<<TOP_BIT / BLOCK_SIZE, BLOCK_SIZE>>>(&d_results[1], d_kept, want, period);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(results, d_results, sizeof results, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_scratch));
    CUDA_CHECK(cudaFree(d_results));
    printf("INT_MAX words: expected %d kept, found %d, %s\n", want, results[0],
           results[1] ? "some of them wrong" : "all right");
    return results[0] == want && !results[1];
}

int main(void)
{
    char *d_in, *d_out;
    if (cudaMalloc(&d_in, ARRAY_BYTES) != cudaSuccess ||
        cudaMalloc(&d_out, ARRAY_BYTES) != cudaSuccess) {
        puts("skipped: the card has less than 16 GiB free");
        return SKIPPED;
    }
    // The float just below a power of two fills the fixed-point range most.
    const float forces[] = {0x1.fffffep6f, -0x1.fffffep6f, FLT_MAX, 0x1p-149f};
    bool right = true;
    for (float force : forces)
        right &= sum_of_most_pushes_does_not_overflow(d_in, d_out, force);
    for (unsigned period = 1; period <= 3; period++)
        right &= most_words_are_compacted((unsigned *)d_in, (unsigned *)d_out, period);
    CUDA_CHECK(cudaFree(d_out));
    CUDA_CHECK(cudaFree(d_in));
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
