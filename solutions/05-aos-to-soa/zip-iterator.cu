/* Three arrays that Thrust reads as one array of particles. */
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/transform.h>

#include "arrays.h"

struct Energy {
    float gravity; // Metres a second, each second.

    // Compiled for both sides, so that the host can use the same formula.
    __host__ __device__ float of(float y, float velocity, float mass) const
    {
        return mass * (gravity * y + 0.5f * velocity * velocity);
    }

    // The members of the tuple come in the order in which the arrays were zipped.
    __device__ float operator()(thrust::tuple<float, float, float> particle) const
    {
        return of(thrust::get<0>(particle), thrust::get<1>(particle), thrust::get<2>(particle));
    }
};

void energies_on_gpu(float *energies, ParticleArrays arrays, int n, float gravity)
{
    // Each vector frees its memory when the function returns.
    thrust::device_vector<float> d_y(arrays.y, arrays.y + n);
    thrust::device_vector<float> d_velocity(arrays.velocity, arrays.velocity + n);
    thrust::device_vector<float> d_mass(arrays.mass, arrays.mass + n);
    thrust::device_vector<float> d_energies(n);

    // Zipping copies nothing: the iterator holds three pointers and moves them together.
    auto first = thrust::make_zip_iterator(d_y.begin(), d_velocity.begin(), d_mass.begin());
    thrust::transform(first, first + n, d_energies.begin(), Energy{gravity});

    thrust::copy(d_energies.begin(), d_energies.end(), energies);
}
