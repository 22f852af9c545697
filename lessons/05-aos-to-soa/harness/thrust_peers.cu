/* The update and the two conversions as Thrust does them. par_nosync spares each call the wait at
 * its end, which no other version has either. */
#include <thrust/execution_policy.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/transform.h>

#include "bench_versions.h"

using Fields = thrust::tuple<float, float, float, float, float, float, float>;

struct Fallen {
    float frame_ms;

    __device__ float operator()(float y, float velocity) const
    {
        return y - velocity * frame_ms * 0.001f;
    }
};

struct ToFields {
    __device__ Fields operator()(Particle p) const
    {
        return Fields(p.x, p.y, p.z, p.radius, p.velocity, p.mass, p.heat);
    }
};

struct ToParticle {
    __device__ Particle operator()(Fields f) const
    {
        return Particle{thrust::get<0>(f), thrust::get<1>(f), thrust::get<2>(f), thrust::get<3>(f),
                        thrust::get<4>(f), thrust::get<5>(f), thrust::get<6>(f)};
    }
};

static auto zipped(ParticleArrays a)
{
    return thrust::make_zip_iterator(a.x, a.y, a.z, a.radius, a.velocity, a.mass, a.heat);
}

void fall_with_thrust(float *d_y, const float *d_velocity, int n, float frame_ms)
{
    thrust::transform(thrust::cuda::par_nosync, d_y, d_y + n, d_velocity, d_y, Fallen{frame_ms});
}

void split_with_thrust(ParticleArrays d_arrays, const Particle *d_particles, int n)
{
    thrust::transform(thrust::cuda::par_nosync, d_particles, d_particles + n, zipped(d_arrays),
                      ToFields{});
}

void join_with_thrust(Particle *d_particles, ParticleArrays d_arrays, int n)
{
    thrust::transform(thrust::cuda::par_nosync, zipped(d_arrays), zipped(d_arrays) + n, d_particles,
                      ToParticle{});
}
