// Expect not-on-gpu: given plain pointers, Thrust runs a loop on the CPU.
#include <thrust/iterator/zip_iterator.h>
#include <thrust/transform.h>

#include "arrays.h"

struct Energy {
    float gravity;

    __host__ __device__ float operator()(thrust::tuple<float, float, float> particle) const
    {
        float y = thrust::get<0>(particle), velocity = thrust::get<1>(particle);
        return thrust::get<2>(particle) * (gravity * y + 0.5f * velocity * velocity);
    }
};

void energies_on_gpu(float *energies, ParticleArrays arrays, int n, float gravity)
{
    auto first = thrust::make_zip_iterator(arrays.y, arrays.velocity, arrays.mass);
    thrust::transform(first, first + n, energies, Energy{gravity});
}
