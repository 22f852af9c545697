/* Two kernels, one on each side of the roofline. */
#include "cuda_check.h"
#include "measuring.h"

enum { BLOCK_SIZE = 256 };

/* It waits for memory, so what can be computed is not fetched. */
__global__ void brake(float *speeds, const float *radii, float dt, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    float speed = speeds[i], radius = radii[i];
    float area = PI * radius * radius, mass = 4.0f / 3 * area * radius;
    float force = (VISCOSITY * radius + DRAG * area * speed) * speed;
    speeds[i] = speed - force / mass * dt;
}

/* It waits for arithmetic, so what is the same for all threads is computed once, and fetched. */
__global__ void add_waves(float *winds, const float *x, const float *y, const Wave *waves, int n)
{
    __shared__ float east[WAVE_COUNT], north[WAVE_COUNT]; // In radians for each unit of length.
    if (threadIdx.x < WAVE_COUNT) {
        Wave w = waves[threadIdx.x];
        east[threadIdx.x] = 2 * PI * cosf(w.angle) / w.length;
        north[threadIdx.x] = 2 * PI * sinf(w.angle) / w.length;
    }
    __syncthreads(); // Every thread reads the whole table.

    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    float wind = 0;
    for (int k = 0; k < WAVE_COUNT; k++)
        wind += waves[k].strength * sinf(x[i] * east[k] + y[i] * north[k]);
    winds[i] = wind;
}

void brake_drops(float *d_speeds, const float *d_radii, const float *, const float *, float dt,
                 int n)
{
    if (n == 0)
        return;
    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    brake<<<block_count, BLOCK_SIZE>>>(d_speeds, d_radii, dt, n);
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
