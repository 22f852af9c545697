/* Both layouts are on the device, yet every particle goes from one to the other by way of the host.
 * Read convert-on-device.md first.
 *
 * Check with:  build/bin/warpup check 05-aos-to-soa/convert-on-device */
#include "arrays.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128 };

// TODO: Write a kernel for each direction, and launch them in place of the loops below.
//       No particle may cross to the host.

static void put(float *d_value, float value)
{
    CUDA_CHECK(cudaMemcpy(d_value, &value, sizeof value, cudaMemcpyHostToDevice));
}

static float get(const float *d_value)
{
    float value;
    CUDA_CHECK(cudaMemcpy(&value, d_value, sizeof value, cudaMemcpyDeviceToHost));
    return value;
}

void split_particles(ParticleArrays d_arrays, const Particle *d_particles, int n)
{
    for (int i = 0; i < n; i++) {
        Particle p;
        CUDA_CHECK(cudaMemcpy(&p, d_particles + i, sizeof p, cudaMemcpyDeviceToHost));
        put(d_arrays.x + i, p.x);
        put(d_arrays.y + i, p.y);
        put(d_arrays.z + i, p.z);
        put(d_arrays.radius + i, p.radius);
        put(d_arrays.velocity + i, p.velocity);
        put(d_arrays.mass + i, p.mass);
        put(d_arrays.heat + i, p.heat);
    }
}

void join_particles(Particle *d_particles, ParticleArrays d_arrays, int n)
{
    for (int i = 0; i < n; i++) {
        Particle p;
        p.x = get(d_arrays.x + i);
        p.y = get(d_arrays.y + i);
        p.z = get(d_arrays.z + i);
        p.radius = get(d_arrays.radius + i);
        p.velocity = get(d_arrays.velocity + i);
        p.mass = get(d_arrays.mass + i);
        p.heat = get(d_arrays.heat + i);
        CUDA_CHECK(cudaMemcpy(d_particles + i, &p, sizeof p, cudaMemcpyHostToDevice));
    }
}
