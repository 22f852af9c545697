// Memory layout: particles, gathered spheres, a 3D stencil, bytes and fused passes.
#include "../timed.h"

struct Particle {
    float x, y, z, vx, vy, vz, radius, mass;
};

__global__ void fall_structs(Particle *particles, float dt)
{
    Particle &p = particles[thread_number()];
    p.vy -= 9.8f * dt;
    p.y += p.vy * dt;
}

__global__ void fall_arrays(float *y, float *vy, float dt)
{
    int i = thread_number();
    float v = vy[i] - 9.8f * dt;
    vy[i] = v;
    y[i] += v * dt;
}

__device__ float gap(float4 a, float4 b)
{
    float dx = a.x - b.x, dy = a.y - b.y, dz = a.z - b.z;
    return sqrtf(dx * dx + dy * dy + dz * dz) - a.w - b.w;
}

__global__ void gaps_from_arrays(float *gaps, const float *s, const int2 *pairs, int n)
{
    int2 p = pairs[thread_number()];
    gaps[thread_number()] = gap({s[p.x], s[n + p.x], s[2 * n + p.x], s[3 * n + p.x]},
                                {s[p.y], s[n + p.y], s[2 * n + p.y], s[3 * n + p.y]});
}

__global__ void gaps_from_float4(float *gaps, const float4 *spheres, const int2 *pairs)
{
    int2 p = pairs[thread_number()];
    gaps[thread_number()] = gap(spheres[p.x], spheres[p.y]);
}

template <bool ALONG_X> __global__ void diffuse(float *next, const float *heat, int side)
{
    int x = ALONG_X ? threadIdx.x : blockIdx.y, y = blockIdx.x,
        z = ALONG_X ? blockIdx.y : threadIdx.x;
    if (min(x, min(y, z)) == 0 || max(x, max(y, z)) == side - 1)
        return;
    int plane = side * side, i = z * plane + y * side + x;
    next[i] = 0.4f * heat[i] + 0.1f * (heat[i - 1] + heat[i + 1] + heat[i - side] + heat[i + side] +
                                       heat[i - plane] + heat[i + plane]);
}

__global__ void invert_bytes(unsigned char *out, const unsigned char *in)
{
    out[thread_number()] = 255 - in[thread_number()];
}

__global__ void invert_vectors(uint4 *out, const uint4 *in)
{
    uint4 v = in[thread_number()];
    out[thread_number()] = {~v.x, ~v.y, ~v.z, ~v.w};
}

__global__ void add_scaled(float *out, const float *a, const float *b, float scale)
{
    int i = thread_number();
    out[i] = a[i] + scale * b[i];
}

__global__ void add_scaled_thrice(float *out, const float *a, const float *b)
{
    int i = thread_number();
    out[i] = a[i] + 0.5f * b[i] + 0.25f * b[i] + 0.125f * b[i];
}

int main(int argc, char **argv)
{
    choose_cases(argc, argv);
    const int M = 1 << 20, SIDE = 160;
    Particle *d_particles = zeros<Particle>(2 * M);
    float *d_y = random_floats(2 * M, 1), *d_vy = random_floats(2 * M, 2);
    float *d_a = random_floats(4 * M, 3), *d_b = random_floats(4 * M, 4),
          *d_out = zeros<float>(4 * M);
    int2 *d_pairs =
        filled<int2>(M, [](unsigned i) { return make_int2(mix(2 * i) % M, mix(2 * i + 1) % M); });
    unsigned *d_bytes = random_words(2 * M), *d_inverse = zeros<unsigned>(2 * M);

    timed("fall/structs", [&] { fall_structs<<<2 * M / 256, 256>>>(d_particles, 0.01f); });
    timed("fall/arrays", [&] { fall_arrays<<<2 * M / 256, 256>>>(d_y, d_vy, 0.01f); });
    timed("spheres/arrays", [&] { gaps_from_arrays<<<M / 256, 256>>>(d_out, d_a, d_pairs, M); });
    timed("spheres/float4",
          [&] { gaps_from_float4<<<M / 256, 256>>>(d_out, (float4 *)d_a, d_pairs); });
    timed("stencil/along-z", [&] { diffuse<false><<<dim3(SIDE, SIDE), SIDE>>>(d_out, d_a, SIDE); });
    timed("stencil/along-x", [&] { diffuse<true><<<dim3(SIDE, SIDE), SIDE>>>(d_out, d_a, SIDE); });
    timed("invert/bytes", [&] {
        invert_bytes<<<8 * M / 256, 256>>>((unsigned char *)d_inverse, (unsigned char *)d_bytes);
    });
    timed("invert/vectors",
          [&] { invert_vectors<<<M / 2 / 256, 256>>>((uint4 *)d_inverse, (uint4 *)d_bytes); });
    timed("passes/three", [&] {
        add_scaled<<<4 * M / 256, 256>>>(d_out, d_a, d_b, 0.5f);
        add_scaled<<<4 * M / 256, 256>>>(d_out, d_out, d_b, 0.25f);
        add_scaled<<<4 * M / 256, 256>>>(d_out, d_out, d_b, 0.125f);
    });
    timed("passes/fused", [&] { add_scaled_thrice<<<4 * M / 256, 256>>>(d_out, d_a, d_b); });
}
