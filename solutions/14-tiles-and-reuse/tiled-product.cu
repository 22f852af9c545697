/* A matrix product, with a thread for each element and two tiles for each block. */
#include "cuda_check.h"
#include "product.h"

enum { TILE = 32 };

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
    int x = threadIdx.x, y = threadIdx.y;
    int column = blockIdx.x * TILE + x, row = blockIdx.y * TILE + y;
    __shared__ float a_tile[TILE][TILE], b_tile[TILE][TILE];

    float sum = 0;
    for (int first = 0; first < k; first += TILE) {
        // Zeros beyond an edge add nothing, so the loop over the tile needs no test.
        a_tile[y][x] = row < m && first + x < k ? a_at(a, row, first + x) : 0;
        b_tile[y][x] = first + y < k && column < n ? b_at(b, first + y, column) : 0;
        __syncthreads(); // Both tiles are full before anybody reads them.

        for (int i = 0; i < TILE; i++)
            sum += a_tile[y][i] * b_tile[i][x];
        __syncthreads(); // Everybody is done with them before the next two are written.
    }

    if (row < m && column < n)
        put(&c[row * n + column], sum);
}

void multiply_tiled(float *d_c, const float *d_a, const float *d_b, int m, int n, int k)
{
    if (m == 0 || n == 0)
        return; // With k == 0 there are still sums to store.

    Matrix a = {d_a, m, k}, b = {d_b, k, n};
    dim3 grid((n + TILE - 1) / TILE, (m + TILE - 1) / TILE);
    multiply<<<grid, dim3(TILE, TILE)>>>(d_c, a, b);
    CUDA_CHECK(cudaGetLastError());
}
