/* A matrix product, with a thread for each element and a warp along a row. */
#include "cuda_check.h"
#include "product.h"

enum { BLOCK_X = 32, BLOCK_Y = 8 };

typedef struct {
    const float *values;
    int rows, columns;
} Matrix;

static __device__ float a_at(Matrix a, int row, int column)
{
    return a.values[row * a.columns + column];
}

static __device__ float b_at(Matrix b, int row, int column)
{
    return b.values[row * b.columns + column];
}

/* Turns a finished sum into an element of c. */
static __device__ void put(float *element, float sum)
{
    float result = sum;
    *element = result;
}

static __global__ void multiply(float *c, Matrix a, Matrix b)
{
    int m = a.rows, n = b.columns, k = a.columns;

    // The lanes of a warp share a row, so they read one element of a and 32 neighbours in b.
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row >= m || column >= n)
        return;

    float sum = 0;
    for (int i = 0; i < k; i++)
        sum += a_at(a, row, i) * b_at(b, i, column);
    put(&c[row * n + column], sum);
}

void multiply_plain(float *d_c, const float *d_a, const float *d_b, int m, int n, int k)
{
    if (m == 0 || n == 0)
        return; // With k == 0 there are still sums to store.

    Matrix a = {d_a, m, k}, b = {d_b, k, n};
    dim3 grid((n + BLOCK_X - 1) / BLOCK_X, (m + BLOCK_Y - 1) / BLOCK_Y);
    multiply<<<grid, dim3(BLOCK_X, BLOCK_Y)>>>(d_c, a, b);
    CUDA_CHECK(cudaGetLastError());
}
