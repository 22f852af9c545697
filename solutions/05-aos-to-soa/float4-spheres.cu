/* Position and radius in one float4: a particle that is looked up by index costs one sector. */
#include "arrays.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128 };

/* Thread i packs particle i, with its radius in w. The loads and the store are all coalesced. */
__global__ void pack(float4 *spheres, ParticleArrays arrays, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        spheres[i] = make_float4(arrays.x[i], arrays.y[i], arrays.z[i], arrays.radius[i]);
}

/* Thread p measures pair p. A float4 is aligned to 16 bytes, so each comes in a single load. */
__global__ void measure(float *gaps, const float4 *spheres, const Pair *pairs, int pair_count)
{
    int p = blockIdx.x * blockDim.x + threadIdx.x;
    if (p >= pair_count)
        return;

    float4 a = spheres[pairs[p].a], b = spheres[pairs[p].b];
    float dx = a.x - b.x;
    float dy = a.y - b.y;
    float dz = a.z - b.z;
    gaps[p] = sqrtf(dx * dx + dy * dy + dz * dz) - a.w - b.w;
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

    // Two launches, because a pair may need a sphere that any other block packs.
    pack<<<blocks_for(n), BLOCK_SIZE>>>(d_spheres, d_arrays, n);
    CUDA_CHECK(cudaGetLastError());
    measure<<<blocks_for(pair_count), BLOCK_SIZE>>>(d_gaps, d_spheres, d_pairs, pair_count);
    CUDA_CHECK(cudaGetLastError());
}
