/* A matrix product in which nearly every instruction is a multiply-add, and none waits for a load.
 */
#include "cuda_check.h"
#include "fast.h"

// The part of c that a thread, a warp and a block own, and the terms that a round adds to each sum.
enum { PATCH_ROWS = 16, PATCH_COLUMNS = 8 };
enum { WARP_SIZE = 32, LANES_ACROSS = 4, LANES_DOWN = WARP_SIZE / LANES_ACROSS };
enum { WARP_ROWS = LANES_DOWN * PATCH_ROWS, WARP_COLUMNS = LANES_ACROSS * PATCH_COLUMNS };
enum { ROWS = 128, COLUMNS = 128, DEPTH = 8 };
enum {
    WARPS_ACROSS = COLUMNS / WARP_COLUMNS,
    BLOCK_SIZE = ROWS / WARP_ROWS * WARPS_ACROSS * WARP_SIZE
};

/* Four neighbours in a row. It is aligned as a float4 is, so it moves in one request. */
struct alignas(16) Four {
    float at[4];
};

/* a's tile is transposed, so that a thread finds the values for its rows side by side too. The
 * padding spreads the stores that transpose it over the banks. */
struct alignas(16) Tiles {
    float a[DEPTH][ROWS + 4], b[DEPTH][COLUMNS];
};

/* A thread's share of the next tiles, on its way from global memory. */
enum { A_FOURS = ROWS * DEPTH / 4 / BLOCK_SIZE, B_FOURS = DEPTH * COLUMNS / 4 / BLOCK_SIZE };
struct Share {
    Four a[A_FOURS], b[B_FOURS];
};

/* What a thread multiplies in one step: a value of a for each row, and one of b for each column. */
struct Factors {
    Four a[PATCH_ROWS / 4], b[PATCH_COLUMNS / 4];
};

/* IN_FOURS says that every row of each matrix is a whole number of Fours. Beyond an edge are zeros.
 */
template <bool IN_FOURS>
static __device__ Four load_four(const float *matrix, int rows, int columns, int row, int column)
{
    Four four;
    if (IN_FOURS)
        four = row < rows && column < columns ? *(const Four *)&matrix[row * columns + column]
                                              : Four{};
    else
        for (int j = 0; j < 4; j++)
            four.at[j] =
                row < rows && column + j < columns ? matrix[row * columns + column + j] : 0;
    return four;
}

/* Where a thread's pth Four lies in a tile that is `width` floats wide: x across, and y down. */
static __device__ int2 place_of(int p, unsigned width)
{
    return make_int2(threadIdx.x % (width / 4) * 4,
                     threadIdx.x / (width / 4) + p * (BLOCK_SIZE / (width / 4)));
}

template <bool IN_FOURS>
static __device__ Share fetch(const float *a, const float *b, int m, int n, int k, int first)
{
    Share share;
    for (int p = 0; p < A_FOURS; p++) {
        int2 place = place_of(p, DEPTH);
        share.a[p] = load_four<IN_FOURS>(a, m, k, blockIdx.y * ROWS + place.y, first + place.x);
    }
    for (int p = 0; p < B_FOURS; p++) {
        int2 place = place_of(p, COLUMNS);
        share.b[p] = load_four<IN_FOURS>(b, k, n, first + place.y, blockIdx.x * COLUMNS + place.x);
    }
    return share;
}

static __device__ void fill(Tiles *tiles, const Share &share)
{
    for (int p = 0; p < A_FOURS; p++) {
        int2 place = place_of(p, DEPTH);
        for (int j = 0; j < 4; j++)
            tiles->a[place.x + j][place.y] = share.a[p].at[j];
    }
    for (int p = 0; p < B_FOURS; p++) {
        int2 place = place_of(p, COLUMNS);
        *(Four *)&tiles->b[place.y][place.x] = share.b[p];
    }
}

/* Where the patch's row r and column s lie in the block. They come in groups of four, and the lanes
 * of a warp take turns, so that each of its requests is for one unbroken run. */
static __device__ int row_of(int r)
{
    int warp = threadIdx.x / WARP_SIZE / WARPS_ACROSS,
        lane = threadIdx.x % WARP_SIZE / LANES_ACROSS;
    return warp * WARP_ROWS + (r / 4 * LANES_DOWN + lane) * 4 + r % 4;
}

static __device__ int column_of(int s)
{
    int warp = threadIdx.x / WARP_SIZE % WARPS_ACROSS, lane = threadIdx.x % LANES_ACROSS;
    return warp * WARP_COLUMNS + (s / 4 * LANES_ACROSS + lane) * 4 + s % 4;
}

static __device__ Factors read_factors(const Tiles *tiles, int step)
{
    Factors factors;
    for (int r = 0; r < PATCH_ROWS; r += 4)
        factors.a[r / 4] = *(const Four *)&tiles->a[step][row_of(r)];
    for (int s = 0; s < PATCH_COLUMNS; s += 4)
        factors.b[s / 4] = *(const Four *)&tiles->b[step][column_of(s)];
    return factors;
}

template <bool IN_FOURS>
static __global__ void __launch_bounds__(BLOCK_SIZE, 2)
    multiply(float *__restrict__ c, const float *__restrict__ a, const float *__restrict__ b, int m,
             int n, int k)
{
    __shared__ Tiles tiles[2]; // One pair is read while the other is filled.
    fill(&tiles[0], fetch<IN_FOURS>(a, b, m, n, k, 0));
    __syncthreads(); // The first tiles are full.

    Four sums[PATCH_ROWS][PATCH_COLUMNS / 4] = {};
    Factors next = read_factors(&tiles[0], 0);
    for (int first = 0, side = 0; first < k; first += DEPTH) {
        Share share =
            fetch<IN_FOURS>(a, b, m, n, k, first + DEPTH); // Not needed for a whole round.
#pragma unroll
        for (int step = 0; step < DEPTH; step++) {
            Factors now = next;
            if (step == DEPTH - 1) {
                side ^= 1;
                fill(&tiles[side], share);
                __syncthreads(); // The new tiles are full, and nobody reads the old ones any more.
            }
            next = read_factors(&tiles[side], (step + 1) % DEPTH);
            for (int r = 0; r < PATCH_ROWS; r++)
                for (int s = 0; s < PATCH_COLUMNS; s++)
                    sums[r][s / 4].at[s % 4] += now.a[r / 4].at[r % 4] * now.b[s / 4].at[s % 4];
        }
    }

#pragma unroll
    for (int r = 0; r < PATCH_ROWS; r++)
#pragma unroll
        for (int s = 0; s < PATCH_COLUMNS; s += IN_FOURS ? 4 : 1) {
            int row = blockIdx.y * ROWS + row_of(r), column = blockIdx.x * COLUMNS + column_of(s);
            if (row >= m || column >= n)
                continue;
            if (IN_FOURS)
                *(Four *)&c[row * n + column] = sums[r][s / 4];
            else
                c[row * n + column] = sums[r][s / 4].at[s % 4];
        }
}

void multiply_fast(float *d_c, const float *d_a, const float *d_b, int m, int n, int k)
{
    if (m == 0 || n == 0)
        return; // With k == 0 there are still sums to store.

    dim3 grid((n + COLUMNS - 1) / COLUMNS, (m + ROWS - 1) / ROWS);
    if (n % 4 == 0 && k % 4 == 0)
        multiply<true><<<grid, BLOCK_SIZE>>>(d_c, d_a, d_b, m, n, k);
    else
        multiply<false><<<grid, BLOCK_SIZE>>>(d_c, d_a, d_b, m, n, k);
    CUDA_CHECK(cudaGetLastError());
}
