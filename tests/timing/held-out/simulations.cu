// Simulations: Monte Carlo, pendulums, lattice Boltzmann, charge deposit and a wave on a string.
#include "../timed.h"

// Counts darts inside a circle, with a generator whose modulus is a prime or 2^64.
template <bool PRIME> __global__ void throw_darts(unsigned *hits, unsigned long long modulus)
{
    unsigned long long state = mix(thread_number()) | 1;
    unsigned count = 0;
    for (int dart = 0; dart < 96; dart++) {
        state = PRIME ? state * 48271 % modulus
                      : state * 6364136223846793005ull + 1442695040888963407ull;
        unsigned bits = PRIME ? state : state >> 32;
        float x = (bits & 65535) / 65536.0f, y = (bits >> 16) / 65536.0f;
        count += x * x + y * y < 1;
    }
    hits[thread_number()] = count;
}

template <class Real> __global__ void swing(float *out, const float *angles)
{
    Real angle = angles[thread_number()], speed = 0, dt = 0.01;
    for (int step = 0; step < 160; step++) {
        speed -= dt * (sin(angle) + speed * exp(-angle * angle));
        angle += dt * speed;
    }
    out[thread_number()] = angle;
}

// One D2Q9 step on a periodic lattice whose side is a power of two.
template <bool BY_CELL> __global__ void stream_and_collide(float *next, const float *now, int side)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
    auto place = [=](int cell, int q) { return BY_CELL ? cell * 9 + q : q * side * side + cell; };
    float f[9], density = 0, ux = 0, uy = 0;
#pragma unroll
    for (int q = 0; q < 9; q++) {
        int ex = q % 3 - 1, ey = q / 3 - 1;
        f[q] = now[place(((y - ey) & (side - 1)) * side + ((x - ex) & (side - 1)), q)];
        density += f[q];
        ux += ex * f[q];
        uy += ey * f[q];
    }
    ux /= density;
    uy /= density;
#pragma unroll
    for (int q = 0; q < 9; q++) {
        int ex = q % 3 - 1, ey = q / 3 - 1;
        float along = 3 * (ex * ux + ey * uy), weight = (ex ? 1 : 4) * (ey ? 1 : 4) / 36.0f;
        float rest =
            weight * density * (1 + along + along * along / 2 - 1.5f * (ux * ux + uy * uy));
        next[place(y * side + x, q)] = f[q] + 0.8f * (rest - f[q]);
    }
}

// Positions are in sixteenths of a cell, so the weights and their sums are exact.
template <bool PRIVATE> __global__ void deposit(double *charge, const unsigned *positions, int n)
{
    __shared__ float mine[PRIVATE ? 1025 : 1];
    if (PRIVATE) {
        for (int c = threadIdx.x; c < 1025; c += blockDim.x)
            mine[c] = 0;
        __syncthreads(); // The private grid is clear.
    }
    for (int i = thread_number(); i < n; i += thread_count()) {
        unsigned cell = positions[i] / 16 % 1024;
        float right = positions[i] % 16 / 16.0f;
        if (PRIVATE) {
            atomicAdd(&mine[cell], 1 - right);
            atomicAdd(&mine[cell + 1], right);
        } else {
            atomicAdd(&charge[cell], 1.0 - right);
            atomicAdd(&charge[cell + 1], (double)right);
        }
    }
    if (PRIVATE) {
        __syncthreads(); // The private grid is complete.
        for (int c = threadIdx.x; c < 1025; c += blockDim.x)
            atomicAdd(&charge[c], (double)mine[c]);
    }
}

// A block or a warp owns a closed string of 256 points.
__global__ void vibrate_by_block(float *out, const float *in, int step_count)
{
    __shared__ float height[256];
    int t = threadIdx.x;
    float u = in[thread_number()], v = 0;
    for (int step = 0; step < step_count; step++) {
        height[t] = u;
        __syncthreads(); // The heights are written.
        v += 0.25f * (height[(t + 255) % 256] + height[(t + 1) % 256] - 2 * u);
        u += v;
        __syncthreads(); // The heights are read.
    }
    out[thread_number()] = u;
}

__global__ void vibrate_by_warp(float *out, const float *in, int step_count)
{
    float u[10], v[10] = {};
    for (int k = 1; k <= 8; k++)
        u[k] = in[thread_number() * 8 + k - 1];
    for (int step = 0; step < step_count; step++) {
        u[0] = __shfl_sync(~0u, u[8], (threadIdx.x + 31) % 32);
        u[9] = __shfl_sync(~0u, u[1], (threadIdx.x + 1) % 32);
        for (int k = 1; k <= 8; k++)
            v[k] += 0.25f * (u[k - 1] + u[k + 1] - 2 * u[k]);
        for (int k = 1; k <= 8; k++)
            u[k] += v[k];
    }
    for (int k = 1; k <= 8; k++)
        out[thread_number() * 8 + k - 1] = u[k];
}

int main(int argc, char **argv)
{
    choose_cases(argc, argv);
    const int M = 1 << 20, SIDE = 1024;
    float *d_in = filled<float>(9 * M, [](unsigned i) { return 0.5f + unit(i); }),
          *d_out = zeros<float>(9 * M);
    unsigned *d_positions = random_words(M), *d_hits = zeros<unsigned>(M);
    double *d_charge = zeros<double>(1025);

    timed("darts/prime-modulus", [&] { throw_darts<true><<<132, 256>>>(d_hits, 4294967291ull); });
    timed("darts/wrapping", [&] { throw_darts<false><<<132, 256>>>(d_hits, 0); });
    timed("pendulums/double", [&] { swing<double><<<64, 128>>>(d_out, d_in); });
    timed("pendulums/float", [&] { swing<float><<<64, 128>>>(d_out, d_in); });
    timed("lattice/by-cell",
          [&] { stream_and_collide<true><<<dim3(SIDE / 128, SIDE), 128>>>(d_out, d_in, SIDE); });
    timed("lattice/by-direction",
          [&] { stream_and_collide<false><<<dim3(SIDE / 128, SIDE), 128>>>(d_out, d_in, SIDE); });
    timed("deposit/global", [&] { deposit<false><<<132, 512>>>(d_charge, d_positions, M); });
    timed("deposit/shared", [&] { deposit<true><<<132, 512>>>(d_charge, d_positions, M); });
    timed("string/barriers", [&] { vibrate_by_block<<<128, 256>>>(d_out, d_in, 600); });
    timed("string/shuffles", [&] { vibrate_by_warp<<<128, 32>>>(d_out, d_in, 600); });
}
