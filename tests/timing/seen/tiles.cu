// Shared memory: convolution, register tiles, bank conflicts and bitonic sorting.
#include "../timed.h"

__constant__ float fixed_weights[49];

// The input has a border of 3 on every side.
__global__ void convolve_plain(float *out, const float *in, const float *weights, int side,
                               int width)
{
    int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 8 + threadIdx.y;
    float sum = 0;
    for (int dy = 0; dy < width; dy++)
        for (int dx = 0; dx < width; dx++)
            sum += weights[dy * width + dx] * in[(y + dy) * (side + 6) + x + dx];
    out[y * side + x] = sum;
}

__global__ void convolve_with_halo(float *out, const float *in, int side)
{
    __shared__ float tile[14][38];
    for (int y = threadIdx.y; y < 14; y += 8)
        for (int x = threadIdx.x; x < 38; x += 32)
            tile[y][x] = in[(blockIdx.y * 8 + y) * (side + 6) + blockIdx.x * 32 + x];
    __syncthreads(); // The tile and its halo are loaded.
    float sum = 0;
    for (int dy = 0; dy < 7; dy++)
        for (int dx = 0; dx < 7; dx++)
            sum += fixed_weights[dy * 7 + dx] * tile[threadIdx.y + dy][threadIdx.x + dx];
    out[(blockIdx.y * 8 + threadIdx.y) * side + blockIdx.x * 32 + threadIdx.x] = sum;
}

// Each thread owns R by R elements of the n by n product.
template <int R>
__global__ void multiply(float *c, const float *a, const float *b, int n, int depth)
{
    __shared__ float left[16 * R][16], right[16][16 * R];
    int x = threadIdx.x, y = threadIdx.y, column = blockIdx.x * 16 * R + x,
        row = blockIdx.y * 16 * R + y;
    float sum[R][R] = {};
    for (int start = 0; start < depth; start += 16) {
        for (int r = 0; r < R; r++) {
            left[y + 16 * r][x] = a[(row + 16 * r) * depth + start + x];
            right[y][x + 16 * r] = b[(start + y) * n + column + 16 * r];
        }
        __syncthreads(); // Both tiles are loaded.
#pragma unroll
        for (int k = 0; k < 16; k++)
            for (int i = 0; i < R; i++)
                for (int j = 0; j < R; j++)
                    sum[i][j] += left[y + 16 * i][k] * right[k][x + 16 * j];
        __syncthreads(); // Both tiles may be replaced.
    }
    for (int i = 0; i < R; i++)
        for (int j = 0; j < R; j++)
            c[(row + 16 * i) * n + column + 16 * j] = sum[i][j];
}

__global__ void sum_windows(float *out, const float *in, int stride)
{
    __shared__ float table[1024];
    for (int i = threadIdx.x; i < 1024; i += blockDim.x)
        table[i] = in[i];
    __syncthreads(); // The table is loaded.
    float sum = 0;
    for (int k = 0; k < 256; k++)
        sum += table[threadIdx.x % 32 * stride + k];
    out[thread_number()] = sum;
}

__device__ void order_pair(float *keys, int pair, int size, int gap)
{
    int i = 2 * pair - (pair & (gap - 1));
    float a = keys[i], b = keys[i + gap];
    bool rising = (i & size & 511) == 0;
    keys[i] = rising ? fminf(a, b) : fmaxf(a, b);
    keys[i + gap] = rising ? fmaxf(a, b) : fminf(a, b);
}

__global__ void bitonic_step(float *keys, int size, int gap)
{
    order_pair(keys, thread_number(), size, gap);
}

__global__ void bitonic_in_block(float *keys)
{
    __shared__ float mine[512];
    for (int i = threadIdx.x; i < 512; i += 256)
        mine[i] = keys[blockIdx.x * 512 + i];
    for (int size = 2; size <= 512; size *= 2)
        for (int gap = size / 2; gap; gap /= 2) {
            __syncthreads(); // The previous step is complete.
            order_pair(mine, threadIdx.x, size, gap);
        }
    __syncthreads(); // The last step is complete.
    for (int i = threadIdx.x; i < 512; i += 256)
        keys[blockIdx.x * 512 + i] = mine[i];
}

int main(int argc, char **argv)
{
    choose_cases(argc, argv);
    const int M = 1 << 20, SIDE = 768, KEYS = 1 << 18;
    float *d_a = random_floats(M, 1), *d_b = random_floats(M, 2), *d_out = zeros<float>(M),
          *d_keys = random_floats(KEYS, 3);
    float weights[49];
    for (int i = 0; i < 49; i++)
        weights[i] = unit(i) / 49;
    float *d_weights = filled<float>(49, [&](unsigned i) { return weights[i]; });
    require(cudaMemcpyToSymbol(fixed_weights, weights, sizeof weights), "cudaMemcpyToSymbol");
    dim3 grid(SIDE / 32, SIDE / 8), block(32, 8);

    timed("convolve/plain",
          [&] { convolve_plain<<<grid, block>>>(d_out, d_a, d_weights, SIDE, 7); });
    timed("convolve/halo", [&] { convolve_with_halo<<<grid, block>>>(d_out, d_a, SIDE); });
    timed("register-tile/1x1",
          [&] { multiply<1><<<dim3(44, 44), dim3(16, 16)>>>(d_out, d_a, d_b, 704, 160); });
    timed("register-tile/4x4",
          [&] { multiply<4><<<dim3(11, 11), dim3(16, 16)>>>(d_out, d_a, d_b, 704, 160); });
    timed("banks/8-way", [&] { sum_windows<<<792, 256>>>(d_out, d_a, 8); });
    timed("banks/no-conflict", [&] { sum_windows<<<792, 256>>>(d_out, d_a, 9); });
    timed("bitonic/global", [&] {
        for (int size = 2; size <= 512; size *= 2)
            for (int gap = size / 2; gap; gap /= 2)
                bitonic_step<<<KEYS / 512, 256>>>(d_keys, size, gap);
    });
    timed("bitonic/shared", [&] { bitonic_in_block<<<KEYS / 512, 256>>>(d_keys); });
}
