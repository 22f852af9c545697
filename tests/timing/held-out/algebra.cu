// Linear algebra: tensor cores, half precision, padded sparse rows, softmax and spilled registers.
#include "../timed.h"
#include <cuda_fp16.h>
#include <mma.h>

// Both products take b transposed, so that both operands run along k.
__global__ void multiply_halves(float *c, const __half2 *a, const __half2 *b, int n, int depth)
{
    int column = blockIdx.x * 16 + threadIdx.x, row = blockIdx.y * 16 + threadIdx.y;
    float sum = 0;
    for (int k = 0; k < depth / 2; k++) {
        float2 p = __half22float2(a[row * depth / 2 + k]),
               q = __half22float2(b[column * depth / 2 + k]);
        sum += p.x * q.x + p.y * q.y;
    }
    c[row * n + column] = sum;
}

__global__ void multiply_wmma(float *c, const __half *a, const __half *b, int n, int depth)
{
    using namespace nvcuda::wmma;
    int warp = thread_number() / 32, row = warp / (n / 16) * 16, column = warp % (n / 16) * 16;
    fragment<matrix_a, 16, 16, 16, __half, row_major> left;
    fragment<matrix_b, 16, 16, 16, __half, col_major> right;
    fragment<accumulator, 16, 16, 16, float> sum;
    fill_fragment(sum, 0);
    for (int k = 0; k < depth; k += 16) {
        load_matrix_sync(left, a + row * depth + k, depth);
        load_matrix_sync(right, b + column * depth + k, depth);
        mma_sync(sum, left, right, sum);
    }
    store_matrix_sync(c + row * n + column, sum, n, mem_row_major);
}

__global__ void activate_floats(float *out, const float *in)
{
    float x = in[thread_number()];
    out[thread_number()] = fmaxf(1.5f * x - 0.25f, 0);
}

__global__ void activate_halves(uint4 *out, const uint4 *in)
{
    uint4 packed = in[thread_number()];
    __half2 v[4];
    memcpy(v, &packed, sizeof v);
    for (__half2 &x : v)
        x = __hmax2(__hfma2(x, __float2half2_rn(1.5f), __float2half2_rn(-0.25f)),
                    __float2half2_rn(0));
    memcpy(&packed, v, sizeof v);
    out[thread_number()] = packed;
}

__global__ void multiply_ell(double *y, const double *values, const int *columns, const double *x,
                             int width)
{
    double sum = 0;
    for (int k = 0, i = thread_number(); k < width; k++, i += thread_count())
        sum += values[i] * x[columns[i]];
    y[thread_number()] = sum;
}

template <class Combine> __device__ float across_warp(float x, Combine combine)
{
    for (int half = 16; half; half /= 2)
        x = combine(x, __shfl_xor_sync(~0u, x, half));
    return x;
}

// Rows hold 512 values.
__global__ void softmax_by_block(float *out, const float *in)
{
    __shared__ float largest[512], sums[512];
    int t = threadIdx.x;
    float x = largest[t] = in[thread_number()];
    for (int half = 256; half; half /= 2) {
        __syncthreads(); // The previous level is complete.
        if (t < half)
            largest[t] = fmaxf(largest[t], largest[t + half]);
    }
    __syncthreads(); // The maximum is known.
    x = sums[t] = expf(x - largest[0]);
    for (int half = 256; half; half /= 2) {
        __syncthreads(); // The previous level is complete.
        if (t < half)
            sums[t] += sums[t + half];
    }
    __syncthreads(); // The sum is known.
    out[thread_number()] = x / sums[0];
}

__global__ void softmax_by_warp(float *out, const float *in)
{
    int first = thread_number() / 32 * 512 + threadIdx.x % 32;
    float x[16], largest = -INFINITY, sum = 0;
    for (int k = 0; k < 16; k++)
        largest = fmaxf(largest, x[k] = in[first + 32 * k]);
    largest = across_warp(largest, [](float a, float b) { return fmaxf(a, b); });
    for (int k = 0; k < 16; k++)
        sum += x[k] = expf(x[k] - largest);
    float scale = 1 / across_warp(sum, [](float a, float b) { return a + b; });
    for (int k = 0; k < 16; k++)
        out[first + 32 * k] = x[k] * scale;
}

// Each thread applies its own 7 by 7 matrix repeatedly. Eight resident blocks leave it 32
// registers.
template <int BLOCKS>
__global__ void __launch_bounds__(256, BLOCKS)
    iterate_matrices(float *out, const float *in, int step_count)
{
    float m[49], v[7], sum = 0;
#pragma unroll
    for (int k = 0; k < 49; k++)
        m[k] = in[k * thread_count() + thread_number()] * 0.25f;
    for (int k = 0; k < 7; k++)
        v[k] = 1;
#pragma unroll 1
    for (int step = 0; step < step_count; step++) {
        float next[7] = {};
#pragma unroll
        for (int k = 0; k < 49; k++)
            next[k / 7] += m[k] * v[k % 7];
        for (int k = 0; k < 7; k++)
            v[k] = next[k];
    }
    for (int k = 0; k < 7; k++)
        sum += v[k];
    out[thread_number()] = sum;
}

int main(int argc, char **argv)
{
    choose_cases(argc, argv);
    const int M = 1 << 20, N = 384, DEPTH = 256, ROWS = M / 4, WIDTH = 12;
    float *d_in = random_floats(8 * M), *d_out = zeros<float>(8 * M);
    __half *d_halves = filled<__half>(
        8 * M, [](unsigned i) { return __half_raw{(unsigned short)(0x3800 + mix(i) % 1024)}; });
    double *d_values = filled<double>(ROWS * WIDTH, unit), *d_x = filled<double>(ROWS, unit),
           *d_y = zeros<double>(ROWS);
    int *d_scattered = filled<int>(ROWS * WIDTH, [](unsigned i) { return mix(i) % ROWS; });
    int *d_banded = filled<int>(ROWS * WIDTH, [](unsigned i) { return (i + i / ROWS * 3) % ROWS; });

    timed("half-product/scalar", [&] {
        multiply_halves<<<dim3(N / 16, N / 16), dim3(16, 16)>>>(
            d_out, (__half2 *)d_halves, (__half2 *)(d_halves + M), N, DEPTH);
    });
    timed("half-product/wmma", [&] {
        multiply_wmma<<<N * N / 256 / 4, 128>>>(d_out, d_halves, d_halves + M, N, DEPTH);
    });
    timed("activate/float", [&] { activate_floats<<<8 * M / 256, 256>>>(d_out, d_in); });
    timed("activate/half",
          [&] { activate_halves<<<M / 256, 256>>>((uint4 *)d_out, (uint4 *)d_halves); });
    timed("ell/scattered",
          [&] { multiply_ell<<<ROWS / 256, 256>>>(d_y, d_values, d_scattered, d_x, WIDTH); });
    timed("ell/banded",
          [&] { multiply_ell<<<ROWS / 256, 256>>>(d_y, d_values, d_banded, d_x, WIDTH); });
    timed("softmax/by-block", [&] { softmax_by_block<<<3072, 512>>>(d_out, d_in); });
    timed("softmax/by-warp", [&] { softmax_by_warp<<<3072 / 4, 128>>>(d_out, d_in); });
    timed("small-matrices/spilled", [&] { iterate_matrices<8><<<264, 256>>>(d_out, d_in, 32); });
    timed("small-matrices/in-registers",
          [&] { iterate_matrices<2><<<264, 256>>>(d_out, d_in, 32); });
}
