/* A matrix product with a thread for each element. It is right, but slow. Read fast-product.md
 * first.
 *
 * Check with:  warpup check 14-tiles-and-reuse/fast-product */
#include "cuda_check.h"
#include "fast.h"

enum { SIDE = 32 };

// TODO: Bring in your kernel from register-tiles.cu, for the layout of matrices.h. Then give each
//       thread 8 by 8 sums or more, and let it read the tiles as float4s.
static __global__ void multiply(float *c, const float *a, const float *b, int m, int n, int k)
{
    int row = blockIdx.y * SIDE + threadIdx.y, column = blockIdx.x * SIDE + threadIdx.x;
    if (row >= m || column >= n)
        return;
    float sum = 0;
    for (int i = 0; i < k; i++)
        sum += a[row * k + i] * b[i * n + column];
    c[row * n + column] = sum;
}

void multiply_fast(float *d_c, const float *d_a, const float *d_b, int m, int n, int k)
{
    if (m == 0 || n == 0)
        return; // With k == 0 there are still sums to store.

    dim3 grid((n + SIDE - 1) / SIDE, (m + SIDE - 1) / SIDE);
    multiply<<<grid, dim3(SIDE, SIDE)>>>(d_c, d_a, d_b, m, n, k);
    CUDA_CHECK(cudaGetLastError());
}
