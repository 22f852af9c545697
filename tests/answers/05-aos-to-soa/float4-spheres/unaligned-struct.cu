// Expect over-budget: four floats that are aligned to 4 bytes take four loads.
#include "arrays.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128 };

struct Sphere {
    float x, y, z, w;
};

__global__ void pack(Sphere *spheres, ParticleArrays arrays, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        spheres[i] = {arrays.x[i], arrays.y[i], arrays.z[i], arrays.radius[i]};
}

__global__ void measure(float *gaps, const Sphere *spheres, const Pair *pairs, int pair_count)
{
    int p = blockIdx.x * blockDim.x + threadIdx.x;
    if (p >= pair_count)
        return;

    Sphere a = spheres[pairs[p].a], b = spheres[pairs[p].b];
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
        return;

    pack<<<blocks_for(n), BLOCK_SIZE>>>((Sphere *)d_spheres, d_arrays, n);
    CUDA_CHECK(cudaGetLastError());
    measure<<<blocks_for(pair_count), BLOCK_SIZE>>>(d_gaps, (Sphere *)d_spheres, d_pairs,
                                                    pair_count);
    CUDA_CHECK(cudaGetLastError());
}
