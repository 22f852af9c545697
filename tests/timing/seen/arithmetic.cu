// Arithmetic: division, powers, dependent chains, all-pairs forces, Mandelbrot and Morton keys.
#include "../timed.h"

template <unsigned FIXED>
__global__ void sum_digits(unsigned *out, const unsigned *words, const unsigned *bases)
{
    int i = thread_number();
    unsigned sum = 0;
    for (int k = 0; k < 16; k++) {
        unsigned base = FIXED ? FIXED : bases[k];
        for (unsigned x = words[i] + k; x; x /= base)
            sum += x % base;
    }
    out[i] = sum;
}

template <bool GENERAL> __global__ void sum_powers(float *out, const float *in, float exponent)
{
    float x = in[thread_number()] + 1, sum = 0;
    for (int k = 0; k < 128; k++, x += 0.01f)
        sum += GENERAL ? powf(x, exponent) : x * sqrtf(x);
    out[thread_number()] = sum;
}

template <int CHAINS>
__global__ void run_chains(float *out, const float *in, float a, int step_count)
{
    float x[CHAINS], sum = 0;
    for (int c = 0; c < CHAINS; c++)
        x[c] = in[thread_number()] + c;
#pragma unroll 16
    for (int step = 0; step < step_count / CHAINS; step++)
        for (int c = 0; c < CHAINS; c++)
            x[c] = x[c] * a + 0.5f;
    for (int c = 0; c < CHAINS; c++)
        sum += x[c];
    out[thread_number()] = sum;
}

template <bool FAST> __device__ void attract(float3 &force, float4 me, float4 other)
{
    float dx = other.x - me.x, dy = other.y - me.y, dz = other.z - me.z;
    float square = dx * dx + dy * dy + dz * dz + 0.01f,
          inverse = FAST ? rsqrtf(square) : 1 / sqrtf(square);
    float pull = other.w * inverse * inverse * inverse;
    force = {force.x + pull * dx, force.y + pull * dy, force.z + pull * dz};
}

__global__ void forces_plain(float3 *forces, const float4 *bodies, int n)
{
    float4 me = bodies[thread_number()];
    float3 force = {};
    for (int j = 0; j < n; j++)
        attract<false>(force, me, bodies[j]);
    forces[thread_number()] = force;
}

__global__ void forces_tiled(float3 *forces, const float4 *bodies, int n)
{
    __shared__ float4 tile[128];
    float4 me = bodies[thread_number()];
    float3 force = {};
    for (int start = 0; start < n; start += 128) {
        tile[threadIdx.x] = bodies[start + threadIdx.x];
        __syncthreads(); // The tile is loaded.
#pragma unroll 8
        for (int j = 0; j < 128; j++)
            attract<true>(force, me, tile[j]);
        __syncthreads(); // The tile may be replaced.
    }
    forces[thread_number()] = force;
}

// An odd multiplier deals the same pixels to different threads.
__global__ void mandelbrot(unsigned *out, unsigned multiplier)
{
    unsigned pixel = thread_number() * multiplier % 65536, step = 0;
    float cx = pixel % 256 / 80.0f - 2.2f, cy = pixel / 256 / 80.0f - 1.6f, x = 0, y = 0;
    for (; step < 448 && x * x + y * y < 4; step++) {
        float next = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = next;
    }
    out[pixel] = step;
}

template <class Real> __global__ void divide_roots(float *out, const float *in)
{
    Real x = in[thread_number()] + 1;
    for (int k = 1; k <= 64; k++)
        x = sqrt(x + k) / (x + 1);
    out[thread_number()] = x;
}

__device__ unsigned spread(unsigned x)
{
    x = (x | x << 8) & 0x00ff00ff;
    x = (x | x << 4) & 0x0f0f0f0f;
    x = (x | x << 2) & 0x33333333;
    return (x | x << 1) & 0x55555555;
}

template <bool BY_BIT>
__global__ void make_keys(unsigned *keys, const float2 *points, int n, int bit_count)
{
    for (int i = thread_number(); i < n; i += thread_count()) {
        float2 p = points[i];
        unsigned x = p.x * 65536, y = p.y * 65536, key = 0;
        if (BY_BIT)
            for (int bit = 0; bit < bit_count; bit++)
                key |= (x >> bit & 1) << 2 * bit | (y >> bit & 1) << (2 * bit + 1);
        else
            key = spread(x) | spread(y) << 1;
        keys[i] = key;
    }
}

int main(int argc, char **argv)
{
    choose_cases(argc, argv);
    const int N = 1500000, BODIES = 2048;
    float *d_in = random_floats(2 * N), *d_out = zeros<float>(N);
    unsigned *d_words = random_words(65536), *d_keys = zeros<unsigned>(N);
    unsigned *d_bases = filled<unsigned>(16, [](unsigned) { return 10; });

    timed("digits/variable", [&] { sum_digits<0><<<256, 256>>>(d_keys, d_words, d_bases); });
    timed("digits/constant", [&] { sum_digits<10><<<256, 256>>>(d_keys, d_words, d_bases); });
    timed("power/powf", [&] { sum_powers<true><<<132, 256>>>(d_out, d_in, 1.5f); });
    timed("power/sqrtf", [&] { sum_powers<false><<<132, 256>>>(d_out, d_in, 1.5f); });
    timed("chains/1", [&] { run_chains<1><<<66, 128>>>(d_out, d_in, 0.99f, 16384); });
    timed("chains/8", [&] { run_chains<8><<<66, 128>>>(d_out, d_in, 0.99f, 16384); });
    timed("all-pairs/plain",
          [&] { forces_plain<<<BODIES / 128, 128>>>((float3 *)d_out, (float4 *)d_in, BODIES); });
    timed("all-pairs/tiled",
          [&] { forces_tiled<<<BODIES / 128, 128>>>((float3 *)d_out, (float4 *)d_in, BODIES); });
    timed("mandelbrot/scattered", [&] { mandelbrot<<<64, 1024>>>(d_keys, 40503); });
    timed("mandelbrot/in-rows", [&] { mandelbrot<<<512, 128>>>(d_keys, 1); });
    timed("roots/double", [&] { divide_roots<double><<<264, 256>>>(d_out, d_in); });
    timed("roots/float", [&] { divide_roots<float><<<264, 256>>>(d_out, d_in); });
    timed("morton/by-bit", [&] { make_keys<true><<<528, 256>>>(d_keys, (float2 *)d_in, N, 16); });
    timed("morton/by-mask", [&] { make_keys<false><<<528, 256>>>(d_keys, (float2 *)d_in, N, 16); });
}
