/* Two kernels, one on each side of the roofline. Read roofline.md first.
 *
 * TODO: Find out what limits each kernel, and spend less of that. */
#include "cuda_check.h"
#include "measuring.h"

enum { BLOCK_SIZE = 256 };

__global__ void brake(float *speeds, const float *radii, const float *areas, const float *masses,
                      float dt, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    float speed = speeds[i], radius = radii[i];
    float area = areas[i], mass = masses[i];
    float force = (VISCOSITY * radius + DRAG * area * speed) * speed;
    speeds[i] = speed - force / mass * dt;
}

__global__ void add_waves(float *winds, const float *x, const float *y, const Wave *waves, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    float wind = 0;
    for (int k = 0; k < WAVE_COUNT; k++) {
        Wave w = waves[k];
        float along = x[i] * cosf(w.angle) + y[i] * sinf(w.angle);
        wind += w.strength * sinf(2 * PI * along / w.length);
    }
    winds[i] = wind;
}

void brake_drops(float *d_speeds, const float *d_radii, const float *d_areas, const float *d_masses,
                 float dt, int n)
{
    if (n == 0)
        return;
    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    brake<<<block_count, BLOCK_SIZE>>>(d_speeds, d_radii, d_areas, d_masses, dt, n);
    CUDA_CHECK(cudaGetLastError());
}

void find_winds(float *d_winds, const float *d_x, const float *d_y, const Wave *d_waves, int n)
{
    if (n == 0)
        return;
    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    add_waves<<<block_count, BLOCK_SIZE>>>(d_winds, d_x, d_y, d_waves, n);
    CUDA_CHECK(cudaGetLastError());
}
