// Expect wrong-result: doubles are accurate enough, but their rounding still depends on the order.
// Says: doubles round too
#include "cuda_check.h"
#include "fast_sum.h"

__global__ void add(double *sums, const int *owners, const float *forces, int push_count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < push_count)
        atomicAdd(&sums[owners[i]], (double)forces[i]);
}

__global__ void narrow(float *totals, const double *sums, int body_count)
{
    int b = blockIdx.x * blockDim.x + threadIdx.x;
    if (b < body_count)
        totals[b] = (float)sums[b];
}

size_t sum_scratch_bytes(int body_count, int)
{
    return body_count * sizeof(double);
}

void sum_repeatably(float *d_totals, int body_count, const int *d_owners, const float *d_forces,
                    int push_count, void *d_scratch)
{
    if (body_count == 0)
        return;
    double *d_sums = (double *)d_scratch;
    CUDA_CHECK(cudaMemset(d_sums, 0, body_count * sizeof(double)));
    add<<<push_count / 256 + 1, 256>>>(d_sums, d_owners, d_forces, push_count);
    narrow<<<body_count / 256 + 1, 256>>>(d_totals, d_sums, body_count);
    CUDA_CHECK(cudaGetLastError());
}
