/* The plain product as it is usually first written: x is the row, so a warp lies down a column. */
#include "cuda_check.h"
#include "product.h"

enum { BLOCK_X = 32, BLOCK_Y = 8 };

static __global__ void multiply(float *c, const float *a, const float *b, int m, int n, int k)
{
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    int column = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= m || column >= n)
        return;

    float sum = 0;
    for (int i = 0; i < k; i++)
        sum += a[row * k + i] * b[i * n + column];
    c[row * n + column] = sum;
}

void multiply_plain(float *d_c, const float *d_a, const float *d_b, int m, int n, int k)
{
    if (m == 0 || n == 0)
        return;

    dim3 grid((m + BLOCK_X - 1) / BLOCK_X, (n + BLOCK_Y - 1) / BLOCK_Y);
    multiply<<<grid, dim3(BLOCK_X, BLOCK_Y)>>>(d_c, d_a, d_b, m, n, k);
    CUDA_CHECK(cudaGetLastError());
}
