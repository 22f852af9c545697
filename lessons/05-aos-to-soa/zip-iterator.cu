/* A first try at Thrust, which does not compile. Read zip-iterator.md first.
 *
 * Check with:  build/bin/warpup check 05-aos-to-soa/zip-iterator */
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/transform.h>

#include "arrays.h"

struct Energy {
    float gravity; // Metres a second, each second.

    // TODO: Let the device call this method.
    float of(float y, float velocity, float mass) const
    {
        return mass * (gravity * y + 0.5f * velocity * velocity);
    }

    // TODO: Take a particle's velocity and mass too. For now each is at rest, and weighs 1 kg.
    __device__ float operator()(float y) const
    {
        return of(y, 0.0f, 1.0f);
    }
};

void energies_on_gpu(float *energies, ParticleArrays arrays, int n, float gravity)
{
    // TODO: Upload the other arrays that the energy needs, and no more.
    thrust::device_vector<float> d_y(arrays.y, arrays.y + n);
    thrust::device_vector<float> d_energies(n);

    // TODO: Walk all of those arrays in step, in this one transform.
    auto first = d_y.begin();
    thrust::transform(first, first + n, d_energies.begin(), Energy{gravity});

    thrust::copy(d_energies.begin(), d_energies.end(), energies);
}
