// Reductions, scans, segmented sums, atomics and a sparse product.
#include "../timed.h"

// Atomically added floats are small whole numbers, so their order cannot change a sum.

__device__ float warp_sum(float x)
{
    for (int half = 16; half; half /= 2)
        x += __shfl_xor_sync(~0u, x, half);
    return x;
}

__global__ void sum_interleaved(float *sums, const float *in)
{
    __shared__ float part[1024];
    part[threadIdx.x] = in[thread_number()];
    for (int step = 1; step < blockDim.x; step *= 2) {
        __syncthreads(); // The previous level is complete.
        if (threadIdx.x % (2 * step) == 0)
            part[threadIdx.x] += part[threadIdx.x + step];
    }
    if (threadIdx.x == 0)
        sums[blockIdx.x] = part[0];
}

__global__ void sum_by_warp(float *sums, const float4 *in)
{
    int warp = thread_number() / 32, lane = threadIdx.x % 32;
    float sum = 0;
    for (int k = 0; k < 8; k++) {
        float4 v = in[warp * 256 + k * 32 + lane];
        sum += v.x + v.y + v.z + v.w;
    }
    sum = warp_sum(sum);
    if (lane == 0)
        sums[warp] = sum;
}

__global__ void scan_by_doubling(unsigned *out, const unsigned *in)
{
    __shared__ unsigned part[2][1024];
    int t = threadIdx.x, side = 0;
    part[0][t] = in[thread_number()];
    for (int step = 1; step < 1024; step *= 2, side ^= 1) {
        __syncthreads(); // One side is written and the other is no longer read.
        part[side ^ 1][t] = part[side][t] + (t >= step ? part[side][t - step] : 0);
    }
    out[thread_number()] = part[side][t];
}

__global__ void scan_by_shuffles(uint4 *out, const uint4 *in)
{
    __shared__ unsigned totals[8];
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    uint4 v = in[thread_number()];
    v.y += v.x;
    v.z += v.y;
    v.w += v.z;
    unsigned sum = v.w;
    for (int step = 1; step < 32; step *= 2) {
        unsigned below = __shfl_up_sync(~0u, sum, step);
        if (lane >= step)
            sum += below;
    }
    if (lane == 31)
        totals[warp] = sum;
    __syncthreads(); // Every warp's total is written.
    sum -= v.w;
    for (int w = 0; w < warp; w++)
        sum += totals[w];
    out[thread_number()] = {v.x + sum, v.y + sum, v.z + sum, v.w + sum};
}

__global__ void add_each(float *totals, const int *owners, const float *in)
{
    atomicAdd(&totals[owners[thread_number()]], in[thread_number()]);
}

// Equal owners are adjacent. The first lane of each run adds for the rest.
__global__ void add_runs(float *totals, const int *owners, const float *in)
{
    int lane = threadIdx.x % 32, owner = owners[thread_number()];
    float sum = in[thread_number()];
    for (int step = 1; step < 32; step *= 2) {
        float above = __shfl_down_sync(~0u, sum, step);
        if (__shfl_down_sync(~0u, owner, step) == owner && lane + step < 32)
            sum += above;
    }
    if (__shfl_up_sync(~0u, owner, 1) != owner || lane == 0)
        atomicAdd(&totals[owner], sum);
}

template <bool BY_WARP> __global__ void add_to_total(float *total, const float *in)
{
    float x = in[thread_number()];
    if (BY_WARP)
        x = warp_sum(x);
    if (!BY_WARP || threadIdx.x % 32 == 0)
        atomicAdd(total, x);
}

__global__ void tally(unsigned *bins, const unsigned *words, unsigned mask)
{
    atomicAdd(&bins[words[thread_number()] & mask], 1);
}

template <int LANES>
__global__ void multiply_csr(float *y, const int *first, const int *columns, const float *values,
                             const float *x)
{
    int row = thread_number() / LANES, lane = threadIdx.x % LANES;
    float sum = 0;
    for (int k = first[row] + lane; k < first[row + 1]; k += LANES)
        sum += values[k] * x[columns[k]];
    if (LANES == 32)
        sum = warp_sum(sum);
    if (lane == 0)
        y[row] = sum;
}

int main(int argc, char **argv)
{
    choose_cases(argc, argv);
    const int M = 1 << 20, ROWS = 16384;
    float *d_in = filled<float>(4 * M, [](unsigned i) { return 1.0f + mix(i) % 2; });
    float *d_out = zeros<float>(M), *d_totals = zeros<float>(M), *d_total = zeros<float>(2);
    unsigned *d_words = random_words(2 * M), *d_scan = zeros<unsigned>(2 * M),
             *d_bins = zeros<unsigned>(M);
    int *d_owners = filled<int>(2 * M, [](unsigned i) { return i / 200; });
    std::vector<int> first(ROWS + 1);
    for (int row = 0; row < ROWS; row++)
        first[row + 1] = first[row] + 32 + mix(row) % 224;
    int *d_first = upload(first),
        *d_columns = filled<int>(first[ROWS], [](unsigned i) { return mix(i) % ROWS; });
    float *d_x = random_floats(ROWS);

    timed("block-sum/interleaved", [&] { sum_interleaved<<<M / 1024, 1024>>>(d_out, d_in); });
    timed("block-sum/by-warp", [&] { sum_by_warp<<<M / 32 / 128, 128>>>(d_out, (float4 *)d_in); });
    timed("block-scan/doubling",
          [&] { scan_by_doubling<<<2 * M / 1024, 1024>>>(d_scan, d_words); });
    timed("block-scan/shuffles",
          [&] { scan_by_shuffles<<<2 * M / 1024, 256>>>((uint4 *)d_scan, (uint4 *)d_words); });
    timed("segments/each", [&] { add_each<<<2 * M / 256, 256>>>(d_totals, d_owners, d_in); });
    timed("segments/runs", [&] { add_runs<<<2 * M / 256, 256>>>(d_totals, d_owners, d_in); });
    timed("total/by-thread", [&] { add_to_total<false><<<512, 256>>>(d_total, d_in); });
    timed("total/by-warp", [&] { add_to_total<true><<<512, 256>>>(d_total + 1, d_in); });
    timed("tally/16-bins", [&] { tally<<<M / 256, 256>>>(d_bins, d_words, 15); });
    timed("tally/million-bins", [&] { tally<<<M / 256, 256>>>(d_bins, d_words, M - 1); });
    timed("csr/by-thread",
          [&] { multiply_csr<1><<<ROWS / 256, 256>>>(d_out, d_first, d_columns, d_in, d_x); });
    timed("csr/by-warp",
          [&] { multiply_csr<32><<<ROWS / 8, 256>>>(d_out, d_first, d_columns, d_in, d_x); });
}
