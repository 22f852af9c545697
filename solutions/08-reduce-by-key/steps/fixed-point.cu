/* The first step of fast-sum: fixed point, with atomics straight on global memory. */
#include <math.h>

#include "cuda_check.h"
#include "fast_sum.h"

enum { WARP_SIZE = 32, BLOCK_SIZE = 256, FORCES_PER_THREAD = 32 };
enum { FORCE_BITS = 63 - 28 }; // So that 2^28 forces cannot overflow a long long.

/* The bits of floats without a sign order as the floats do, with infinity and NaN on top. */
static __global__ void find_largest(unsigned *largest, const float *forces, int push_count)
{
    unsigned bits = 0;
    for (int i = blockIdx.x * BLOCK_SIZE + threadIdx.x; i < push_count; i += gridDim.x * BLOCK_SIZE)
        bits = max(bits, __float_as_uint(fabsf(forces[i])));
    for (int distance = WARP_SIZE / 2; distance > 0; distance /= 2)
        bits = max(bits, __shfl_xor_sync(~0u, bits, distance));
    if (threadIdx.x % WARP_SIZE == 0)
        atomicMax(largest, bits);
}

/* The power of two that brings every force below 2^FORCE_BITS. */
static __device__ int shift_for(float largest)
{
    int exponent;
    frexpf(largest, &exponent);
    return FORCE_BITS - exponent;
}

static __global__ void add_pushes(unsigned long long *sums, const float *largest, const int *owners,
                                  const float *forces, int push_count)
{
    int i = blockIdx.x * BLOCK_SIZE + threadIdx.x;
    if (i < push_count)
        atomicAdd(&sums[owners[i]], llrintf(ldexpf(forces[i], shift_for(*largest))));
}

static __global__ void to_floats(float *totals, const unsigned long long *sums,
                                 const float *largest, int body_count)
{
    int b = blockIdx.x * BLOCK_SIZE + threadIdx.x;
    if (b < body_count)
        totals[b] =
            isfinite(*largest) ? ldexpf((float)(long long)sums[b], -shift_for(*largest)) : NAN;
}

size_t sum_scratch_bytes(int body_count, int)
{
    return body_count * sizeof(long long) + sizeof(float);
}

void sum_repeatably(float *d_totals, int body_count, const int *d_owners, const float *d_forces,
                    int push_count, void *d_scratch)
{
    unsigned long long *d_sums = (unsigned long long *)d_scratch;
    float *d_largest = (float *)(d_sums + body_count);
    CUDA_CHECK(cudaMemsetAsync(d_scratch, 0, sum_scratch_bytes(body_count, push_count)));
    find_largest<<<push_count / (BLOCK_SIZE * FORCES_PER_THREAD) + 1, BLOCK_SIZE>>>(
        (unsigned *)d_largest, d_forces, push_count);
    add_pushes<<<push_count / BLOCK_SIZE + 1, BLOCK_SIZE>>>(d_sums, d_largest, d_owners, d_forces,
                                                            push_count);
    to_floats<<<body_count / BLOCK_SIZE + 1, BLOCK_SIZE>>>(d_totals, d_sums, d_largest, body_count);
    CUDA_CHECK(cudaGetLastError());
}
