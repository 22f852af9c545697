/* The gaps are right, but each costs eight scattered loads. Read float4-spheres.md first.
 *
 * Check with:  build/bin/warpup check 05-aos-to-soa/float4-spheres */
#include "arrays.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128 };

// TODO: Write a kernel that puts each particle's position and radius into one float4.

// TODO: Fetch each of the two particles with a single load.
__global__ void measure(float *gaps, ParticleArrays arrays, const Pair *pairs, int pair_count)
{
    int p = blockIdx.x * blockDim.x + threadIdx.x;
    if (p >= pair_count)
        return;

    int a = pairs[p].a, b = pairs[p].b;
    float dx = arrays.x[a] - arrays.x[b];
    float dy = arrays.y[a] - arrays.y[b];
    float dz = arrays.z[a] - arrays.z[b];
    gaps[p] = sqrtf(dx * dx + dy * dy + dz * dz) - arrays.radius[a] - arrays.radius[b];
}

static int blocks_for(int count)
{
    return (count + BLOCK_SIZE - 1) / BLOCK_SIZE;
}

void gaps_on_gpu(float *d_gaps, float4 *d_spheres, ParticleArrays d_arrays, int n,
                 const Pair *d_pairs, int pair_count)
{
    if (pair_count == 0)
        return; // A grid of no blocks is an error. If there are pairs, there are particles.

    // TODO: Fill d_spheres, which has room for n float4s, and measure from there.
    measure<<<blocks_for(pair_count), BLOCK_SIZE>>>(d_gaps, d_arrays, d_pairs, pair_count);
    CUDA_CHECK(cudaGetLastError());
}
