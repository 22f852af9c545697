/* A matrix product on the tensor cores: 16-bit elements, and sums in float. */
#include <mma.h>

#include "cuda_check.h"
#include "matrices.h"

namespace wmma = nvcuda::wmma;

// A block owns TILE by TILE elements of c, and each of its warps a square of SIDE by SIDE.
enum { SIDE = 16, TILE = 64, WARPS_ACROSS = TILE / SIDE, WARP_COUNT = WARPS_ACROSS * WARPS_ACROSS };
// A round takes DEPTH terms of each sum, so one warp fetches a whole row of a's tile.
enum { WARP_SIZE = 32, DEPTH = WARP_SIZE };
// Each row has 16 spare bytes: they spread a column over the banks, and keep the rows aligned.
enum { A_STRIDE = DEPTH + 8, B_STRIDE = TILE + 8, C_STRIDE = TILE + 4 };

/* An element rounded to 16 bits, or 0 beyond the matrix. */
static __device__ half fetch(const float *matrix, int rows, int columns, int row, int column)
{
    return __float2half(row < rows && column < columns ? matrix[row * columns + column] : 0);
}

static __global__ void multiply(float *c, const float *a, const float *b, int m, int n, int k)
{
    __shared__ __align__(32) half a_tile[TILE][A_STRIDE];
    __shared__ __align__(32) half b_tile[DEPTH][B_STRIDE];
    __shared__ __align__(32) float c_tile[TILE][C_STRIDE];
    int lane = threadIdx.x, warp = threadIdx.y, top = blockIdx.y * TILE, left = blockIdx.x * TILE;
    int warp_top = warp / WARPS_ACROSS * SIDE, warp_left = warp % WARPS_ACROSS * SIDE;

    wmma::fragment<wmma::accumulator, SIDE, SIDE, SIDE, float> sums;
    wmma::fill_fragment(sums, 0.0f);

    for (int first = 0; first < k; first += DEPTH) {
        for (int y = 0; y < TILE; y += WARP_COUNT)
            a_tile[y + warp][lane] = fetch(a, m, k, top + y + warp, first + lane);
        for (int y = 0; y < DEPTH; y += WARP_COUNT)
            for (int x = 0; x < TILE; x += WARP_SIZE)
                b_tile[y + warp][x + lane] = fetch(b, k, n, first + y + warp, left + x + lane);
        __syncthreads(); // Both tiles are full before anybody reads them.

        for (int i = 0; i < DEPTH; i += SIDE) {
            wmma::fragment<wmma::matrix_a, SIDE, SIDE, SIDE, half, wmma::row_major> from_a;
            wmma::fragment<wmma::matrix_b, SIDE, SIDE, SIDE, half, wmma::row_major> from_b;
            wmma::load_matrix_sync(from_a, &a_tile[warp_top][i], A_STRIDE);
            wmma::load_matrix_sync(from_b, &b_tile[i][warp_left], B_STRIDE);
            wmma::mma_sync(sums, from_a, from_b, sums);
        }
        __syncthreads(); // Everybody is done with them before the next two are written.
    }

    // A fragment is stored whole, with no guard, so it cannot go straight to an edge of c.
    wmma::store_matrix_sync(&c_tile[warp_top][warp_left], sums, C_STRIDE, wmma::mem_row_major);
    __syncthreads(); // Every warp's square is there before the block copies them out.

    for (int y = warp; y < TILE; y += WARP_COUNT)
        for (int x = lane; x < TILE; x += WARP_SIZE)
            if (top + y < m && left + x < n)
                c[(top + y) * n + left + x] = c_tile[y][x];
}

void multiply_on_tensor_cores(float *d_c, const float *d_a, const float *d_b, int m, int n, int k)
{
    if (m == 0 || n == 0)
        return; // With k == 0 there are still sums to store.

    dim3 grid((n + TILE - 1) / TILE, (m + TILE - 1) / TILE);
    multiply<<<grid, dim3(WARP_SIZE, WARP_COUNT)>>>(d_c, d_a, d_b, m, n, k);
    CUDA_CHECK(cudaGetLastError());
}
