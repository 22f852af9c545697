#include "cuda_check.h"
#include "given_arrays.h"

void drive(driver *d)
{
    int n = driver_int(d, "n"), pair_count = driver_int(d, "pair_count");
    ParticleArrays d_arrays = given_arrays(d, ON_DEVICE);
    const Pair *d_pairs = driver_input(d, "pairs", ON_DEVICE);
    float *d_gaps = driver_output(d, "gaps", pair_count, sizeof(float), ON_DEVICE);
    // Left unwritten, so that reading a sphere that was never packed is a finding.
    float4 *d_spheres;
    CUDA_CHECK(cudaMalloc((void **)&d_spheres, n * sizeof(float4)));

    driver_begin(d, "call");
    gaps_on_gpu(d_gaps, d_spheres, d_arrays, n, d_pairs, pair_count);
    driver_end(d);
    CUDA_CHECK(cudaFree(d_spheres));
}
