// Images: textures, a median filter, palettes, running sums, misaligned rows and distance maps.
#include "../timed.h"

const int SIDE = 1024;

// Averages four bilinear samples along a short, rotated streak.
template <bool TEXTURE>
__global__ void rotate(float *out, const float *in, cudaTextureObject_t texture)
{
    int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 8 + threadIdx.y;
    float sum = 0;
    for (int k = 0; k < 4; k++) {
        float u = 10 + 0.1f * x + 0.85f * y + 1.3f * k, v = 110 + 0.85f * x - 0.1f * y + 0.7f * k;
        if (TEXTURE) {
            sum += tex2D<float>(texture, u + 0.5f, v + 0.5f);
        } else {
            const float *p = in + (int)v * SIDE + (int)u;
            float s = u - floorf(u), t = v - floorf(v);
            sum +=
                (1 - t) * (p[0] + s * (p[1] - p[0])) + t * (p[SIDE] + s * (p[SIDE + 1] - p[SIDE]));
        }
    }
    out[y * SIDE + x] = sum / 4;
}

template <bool NETWORK> __global__ void median(float *out, const float *in)
{
    int i = thread_number();
    float v[9];
    for (int k = 0; k < 9; k++)
        v[k] = in[i + k / 3 * SIDE + k % 3];
    if (NETWORK) {
#pragma unroll
        for (int pass = 0; pass < 5; pass++)
#pragma unroll
            for (int k = 0; k < 8 - pass; k++) {
                float low = fminf(v[k], v[k + 1]);
                v[k + 1] = fmaxf(v[k], v[k + 1]);
                v[k] = low;
            }
    } else {
#pragma unroll 1
        for (int k = 1; k < 9; k++) {
            float x = v[k];
            int j = k;
#pragma unroll 1
            for (; j && v[j - 1] > x; j--)
                v[j] = v[j - 1];
            v[j] = x;
        }
    }
    out[i] = v[4];
}

__constant__ float fixed_palette[256];

template <bool CONSTANT> __global__ void colour(float4 *out, const uchar4 *in, const float *palette)
{
    uchar4 p = in[thread_number()];
    const float *table = CONSTANT ? fixed_palette : palette;
    out[thread_number()] = {table[p.x], table[p.y], table[p.z], table[p.w]};
}

__global__ void running_sums(float *__restrict__ out, const float *__restrict__ in, int line_stride,
                             int step_stride, int length)
{
    float sum = 0;
    for (int k = 0, i = thread_number() * line_stride; k < length; k++, i += step_stride)
        out[i] = sum += in[i];
}

// Each thread blends 16 bytes. Unaligned images have to be handled a byte at a time.
__global__ void blend_unaligned(unsigned char *out, const unsigned char *a, const unsigned char *b)
{
    for (int k = 0, i = 16 * thread_number(); k < 16; k++, i++)
        out[i] = (a[i] + b[i] + 1) / 2;
}

__global__ void blend_aligned(uint4 *out, const uint4 *a, const uint4 *b)
{
    uint4 p = a[thread_number()], q = b[thread_number()];
    out[thread_number()] = {__vavgu4(p.x, q.x), __vavgu4(p.y, q.y), __vavgu4(p.z, q.z),
                            __vavgu4(p.w, q.w)};
}

template <bool HYPOT> __global__ void distance_map(float *out, const float2 *sites, int site_count)
{
    float x = thread_number() % 256 / 256.0f, y = thread_number() / 256 / 256.0f, best = 4;
    for (int s = 0; s < site_count; s++) {
        float dx = sites[s].x - x, dy = sites[s].y - y;
        best = fminf(best, HYPOT ? hypotf(dx, dy) : dx * dx + dy * dy);
    }
    out[thread_number()] = HYPOT ? best : sqrtf(best);
}

int main(int argc, char **argv)
{
    choose_cases(argc, argv);
    const int M = SIDE * SIDE;
    float *d_in = random_floats(4 * M), *d_out = zeros<float>(4 * M);
    unsigned char *d_a = (unsigned char *)random_words(2 * M + 4, 1),
                  *d_b = (unsigned char *)random_words(2 * M + 4, 2);
    unsigned char *d_blend = zeros<unsigned char>(8 * M + 16);
    float palette[256];
    for (int i = 0; i < 256; i++)
        palette[i] = i / 255.0f;
    float *d_palette = filled<float>(256, [&](unsigned i) { return palette[i]; });
    require(cudaMemcpyToSymbol(fixed_palette, palette, sizeof palette), "cudaMemcpyToSymbol");
    dim3 grid(SIDE / 32, SIDE / 8), block(32, 8);

    timed("rotate/loads", [&] { rotate<false><<<grid, block>>>(d_out, d_in, 0); });
    if (is_wanted("rotate/texture")) {
        cudaResourceDesc resource = {};
        resource.resType = cudaResourceTypePitch2D;
        resource.res.pitch2D = {d_in, cudaCreateChannelDesc<float>(), SIDE, SIDE,
                                SIDE * sizeof(float)};
        cudaTextureDesc sampling = {};
        sampling.addressMode[0] = sampling.addressMode[1] = cudaAddressModeClamp;
        sampling.filterMode = cudaFilterModeLinear;
        cudaTextureObject_t texture;
        require(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr),
                "cudaCreateTextureObject");
        timed("rotate/texture", [&] { rotate<true><<<grid, block>>>(d_out, d_in, texture); });
        cudaDestroyTextureObject(texture);
    }
    timed("median/insertion", [&] { median<false><<<M / 2 / 256, 256>>>(d_out, d_in); });
    timed("median/network", [&] { median<true><<<M / 2 / 256, 256>>>(d_out, d_in); });
    timed("palette/constant",
          [&] { colour<true><<<M / 256, 256>>>((float4 *)d_out, (uchar4 *)d_a, d_palette); });
    timed("palette/global",
          [&] { colour<false><<<M / 256, 256>>>((float4 *)d_out, (uchar4 *)d_a, d_palette); });
    timed("running-sums/rows", [&] { running_sums<<<128, 128>>>(d_out, d_in, 256, 1, 256); });
    timed("running-sums/columns", [&] { running_sums<<<128, 128>>>(d_out, d_in, 1, 16384, 256); });
    timed("blend/unaligned",
          [&] { blend_unaligned<<<M / 2 / 256, 256>>>(d_blend + 1, d_a + 3, d_b + 5); });
    timed("blend/aligned", [&] {
        blend_aligned<<<M / 2 / 256, 256>>>((uint4 *)d_blend, (uint4 *)d_a, (uint4 *)d_b);
    });
    timed("distance-map/hypot",
          [&] { distance_map<true><<<256, 256>>>(d_out, (float2 *)d_in, 160); });
    timed("distance-map/squares",
          [&] { distance_map<false><<<256, 256>>>(d_out, (float2 *)d_in, 160); });
}
