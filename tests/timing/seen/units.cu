// The rarer units: tensor cores, textures, constant memory, spills, shared atomics and calls.
#include "../timed.h"
#include <mma.h>

using namespace nvcuda;

__global__ void product_by_tensor(float *c, const half *a, const half *b, int n)
{
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> right;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
    int row = 16 * (blockIdx.y * 4 + threadIdx.x / 32), column = 16 * blockIdx.x;
    wmma::fill_fragment(sum, 0.0f);
    for (int k = 0; k < n; k += 16) {
        wmma::load_matrix_sync(left, a + row * n + k, n);
        wmma::load_matrix_sync(right, b + column * n + k, n);
        wmma::mma_sync(sum, left, right, sum);
    }
    wmma::store_matrix_sync(c + row * n + column, sum, n, wmma::mem_row_major);
}

__global__ void product_by_threads(float *c, const half *a, const half *b, int n)
{
    int row = thread_number() / n, column = thread_number() % n;
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += __half2float(a[row * n + k]) * __half2float(b[k * n + column]);
    c[thread_number()] = sum;
}

__global__ void blur(float *out, cudaTextureObject_t picture, int side, int step)
{
    int x = thread_number() % side, y = thread_number() / side;
    float sum = 0;
    for (int k = 0; k < 12; k++)
        sum += tex2D<float>(picture, (x * step + k) % side + 0.25f, y + 0.1f * k);
    out[thread_number()] = sum;
}

__constant__ float table[1024];

__global__ void look_up(float *out, int lane_step)
{
    float sum = 0;
    for (int k = 0; k < 64; k++)
        sum += table[(threadIdx.x * lane_step + k) % 256];
    out[thread_number()] = sum;
}

template <int BLOCKS> __global__ void __launch_bounds__(256, BLOCKS) stir(float *values, int rounds)
{
    float x[48];
    for (int k = 0; k < 48; k++)
        x[k] = values[thread_number()] + k;
#pragma unroll 1
    for (int round = 0; round < rounds; round++)
        for (int k = 0; k < 48; k++)
            x[k] = x[k] * 0.5f + x[(k + 7) % 48] * 0.25f;
    float sum = 0;
    for (int k = 0; k < 48; k++)
        sum += x[k];
    values[thread_number()] = sum / 1000;
}

template <class T> __global__ void bin_in_block(T *out, const unsigned *words, int n, unsigned mask)
{
    __shared__ T bins[256];
    bins[threadIdx.x] = 0;
    __syncthreads(); // The bins are clear.
    for (int i = thread_number(); i < n; i += thread_count())
        atomicAdd(&bins[words[i] & mask], (T)(words[i] >> 30));
    __syncthreads(); // The bins are complete.
    out[thread_number()] = bins[threadIdx.x];
}

__device__ __noinline__ int count_calls(int depth)
{
    return depth < 2 ? 1 : count_calls(depth - 1) + count_calls(depth - 2) + 1;
}

template <bool RECURSES> __global__ void count(int *out, int depth)
{
    int before = 1, calls = 1;
    for (int k = 1; !RECURSES && k < depth; k++) {
        int next = before + calls + 1;
        before = calls;
        calls = next;
    }
    out[thread_number()] = RECURSES ? count_calls(depth + threadIdx.y) : calls;
}

// One thread adds up a block's row, or the whole block does.
template <bool ALONE> __global__ void sum_row(float *out, const float *in, int width)
{
    __shared__ float part[128];
    float sum = 0;
    for (int k = ALONE ? 0 : threadIdx.x; k < width && (!ALONE || !threadIdx.x);
         k += ALONE ? 1 : 128)
        sum += in[blockIdx.x * width + k];
    part[threadIdx.x] = sum;
    __syncthreads(); // Every part is written.
    for (int k = 1; k < 128 && threadIdx.x == 0; k++)
        sum += part[k];
    if (threadIdx.x == 0)
        out[blockIdx.x] = sum;
}

template <class T> __global__ void remainders(unsigned *out, const unsigned *words, T modulus)
{
    T x = words[thread_number()];
    for (int k = 0; k < 24; k++)
        x = (x * 2654435761u + 12345) % modulus;
    out[thread_number()] = (unsigned)x;
}

template <class T> __global__ void decay(float *out, const float *in, T rate)
{
    float x = in[thread_number()];
    for (int k = 0; k < 16; k++)
        x = exp(-rate * x) + log(1 + rate * x);
    out[thread_number()] = x;
}

__global__ void append(unsigned *tickets, unsigned *length, const unsigned *words, unsigned limit)
{
    if (words[thread_number()] < limit)
        tickets[thread_number()] = atomicAdd(length, 1);
}

static cudaTextureObject_t picture_of(float *d_pixels, int side)
{
    cudaResourceDesc resource = {cudaResourceTypePitch2D};
    resource.res.pitch2D = {d_pixels, cudaCreateChannelDesc<float>(), (size_t)side, (size_t)side,
                            side * sizeof(float)};
    cudaTextureDesc how = {{cudaAddressModeClamp, cudaAddressModeClamp}, cudaFilterModeLinear};
    cudaTextureObject_t picture;
    require(cudaCreateTextureObject(&picture, &resource, &how, nullptr), "a texture");
    return picture;
}

int main(int argc, char **argv)
{
    choose_cases(argc, argv);
    const int M = 1 << 20, SIDE = 384;
    half *d_halves =
        filled<half>(2 * SIDE * SIDE, [](unsigned i) { return __float2half(unit(i)); });
    half *d_right = d_halves + SIDE * SIDE;
    float *d_in = random_floats(4 * M), *d_out = zeros<float>(M), *d_stirred = random_floats(M);
    unsigned *d_words = random_words(2 * M), *d_results = zeros<unsigned>(2 * M),
             *d_length = zeros<unsigned>(1);
    cudaTextureObject_t picture = picture_of(d_in, 512);

    timed("halves/threads",
          [&] { product_by_threads<<<SIDE * SIDE / 256, 256>>>(d_out, d_halves, d_right, SIDE); });
    timed("halves/tensor", [&] {
        product_by_tensor<<<dim3(SIDE / 16, SIDE / 64), 128>>>(d_out, d_halves, d_right, SIDE);
    });
    timed("texture/apart", [&] { blur<<<1024, 256>>>(d_out, picture, 512, 67); });
    timed("texture/adjacent", [&] { blur<<<1024, 256>>>(d_out, picture, 512, 1); });
    timed("constant/by-lane", [&] { look_up<<<528, 256>>>(d_out, 1); });
    timed("constant/by-warp", [&] { look_up<<<528, 256>>>(d_out, 0); });
    timed("spills/32-registers", [&] { stir<8><<<1056, 256>>>(d_stirred, 8); });
    timed("spills/none", [&] { stir<2><<<1056, 256>>>(d_stirred, 8); });
    timed("shared-bins/floats", [&] { bin_in_block<<<528, 256>>>(d_out, d_words, 2 * M, 255); });
    timed("shared-bins/ints", [&] { bin_in_block<<<528, 256>>>(d_results, d_words, 2 * M, 255); });
    timed("four-bins/floats", [&] { bin_in_block<<<528, 256>>>(d_out, d_words, M, 3); });
    timed("four-bins/ints", [&] { bin_in_block<<<528, 256>>>(d_results, d_words, M, 3); });
    timed("calls/recursion", [&] { count<true><<<264, 256>>>((int *)d_results, 9); });
    timed("calls/loop", [&] { count<false><<<264, 256>>>((int *)d_results, 9); });
    timed("row/one-thread", [&] { sum_row<true><<<512, 128>>>(d_out, d_in, 2048); });
    timed("row/whole-block", [&] { sum_row<false><<<512, 128>>>(d_out, d_in, 2048); });
    timed("remainders/64-bit",
          [&] { remainders<<<1024, 256>>>(d_results, d_words, 1000000007ULL); });
    timed("remainders/32-bit", [&] { remainders<<<1024, 256>>>(d_results, d_words, 1000000007U); });
    timed("decay/double", [&] { decay<<<1024, 256>>>(d_out, d_in, 0.7); });
    timed("decay/float", [&] { decay<<<1024, 256>>>(d_out, d_in, 0.7f); });
    timed("append/most",
          [&] { append<<<2 * M / 256, 256>>>(d_results, d_length, d_words, 0xe0000000); });
    timed("append/few",
          [&] { append<<<2 * M / 256, 256>>>(d_results, d_length, d_words, 0x00400000); });
    cudaDestroyTextureObject(picture);
}
