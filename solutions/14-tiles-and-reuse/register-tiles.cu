/* A matrix product, with a patch of sums in each thread's registers. */
#include "cuda_check.h"
#include "product.h"

// A block is SIDE by SIDE threads, each with PATCH by PATCH sums. A round takes SIDE terms of each.
enum { SIDE = 16, PATCH = 4, TILE = SIDE * PATCH };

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
    __shared__ float a_tile[TILE][SIDE], b_tile[SIDE][TILE];

    // A thread's rows and columns lie SIDE apart, so that neighbouring lanes stay neighbours.
    int top = blockIdx.y * TILE + y, left = blockIdx.x * TILE + x;
    float sums[PATCH][PATCH] = {};
    for (int first = 0; first < k; first += SIDE) {
        for (int p = 0; p < PATCH; p++) {
            int row = top + SIDE * p, column = left + SIDE * p;
            a_tile[y + SIDE * p][x] = row < m && first + x < k ? a_at(a, row, first + x) : 0;
            b_tile[y][x + SIDE * p] = first + y < k && column < n ? b_at(b, first + y, column) : 0;
        }
        __syncthreads(); // Both tiles are full before anybody reads them.

#pragma unroll
        for (int i = 0; i < SIDE; i++) {
            float from_a[PATCH], from_b[PATCH];
            for (int p = 0; p < PATCH; p++) {
                from_a[p] = a_tile[y + SIDE * p][i];
                from_b[p] = b_tile[i][x + SIDE * p];
            }
            for (int r = 0; r < PATCH; r++)
                for (int s = 0; s < PATCH; s++)
                    sums[r][s] += from_a[r] * from_b[s];
        }
        __syncthreads(); // Everybody is done with them before the next two are written.
    }

    for (int r = 0; r < PATCH; r++)
        for (int s = 0; s < PATCH; s++) {
            int row = top + SIDE * r, column = left + SIDE * s;
            if (row < m && column < n)
                put(&c[row * n + column], sums[r][s]);
        }
}

void multiply_in_registers(float *d_c, const float *d_a, const float *d_b, int m, int n, int k)
{
    if (m == 0 || n == 0)
        return; // With k == 0 there are still sums to store.

    Matrix a = {d_a, m, k}, b = {d_b, k, n};
    dim3 grid((n + TILE - 1) / TILE, (m + TILE - 1) / TILE);
    multiply<<<grid, dim3(SIDE, SIDE)>>>(d_c, a, b);
    CUDA_CHECK(cudaGetLastError());
}
