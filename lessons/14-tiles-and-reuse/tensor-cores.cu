/* A matrix product of 16-bit elements, with sums in float. Read tensor-cores.md first.
 *
 * Check with:  build/bin/warpup check 14-tiles-and-reuse/tensor-cores */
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

    // TODO: Keep the warp's sums in one fragment. Here each lane has half a column of them.
    int lane_top = warp_top + lane / SIDE * 8, lane_column = warp_left + lane % SIDE;
    float sums[8] = {};

    for (int first = 0; first < k; first += DEPTH) {
        for (int y = 0; y < TILE; y += WARP_COUNT)
            a_tile[y + warp][lane] = fetch(a, m, k, top + y + warp, first + lane);
        for (int y = 0; y < DEPTH; y += WARP_COUNT)
            for (int x = 0; x < TILE; x += WARP_SIZE)
                b_tile[y + warp][x + lane] = fetch(b, k, n, first + y + warp, left + x + lane);
        __syncthreads(); // Both tiles are full before anybody reads them.

        // TODO: Load fragments from the two tiles, and multiply those.
        for (int i = 0; i < DEPTH; i++)
            for (int r = 0; r < 8; r++)
                sums[r] += (float)a_tile[lane_top + r][i] * (float)b_tile[i][lane_column];
        __syncthreads(); // Everybody is done with them before the next two are written.
    }

    // TODO: Store the fragment.
    for (int r = 0; r < 8; r++)
        c_tile[lane_top + r][lane_column] = sums[r];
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
