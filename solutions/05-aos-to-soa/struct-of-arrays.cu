/* The particles as a struct of arrays: a frame moves only the bytes that it needs. */
#include <stdlib.h>

#include "cuda_check.h"
#include "particles.h"

enum { BLOCK_SIZE = 128 };

// One array for each field. Particle i is element i of all seven.
struct Swarm {
    float *d_x, *d_y, *d_z, *d_radius, *d_velocity, *d_mass, *d_heat;
    int n;
};

/* Thread i moves particle i. A warp's 32 floats are 128 bytes in a row: four full sectors. */
__global__ void fall(float *y, const float *velocity, int n, float frame_ms)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] -= velocity[i] * frame_ms * 0.001f;
}

/* Gathers one field into a new device array. The copy sees n rows, each one float wide, that start
 * a Particle apart on the host and a float apart on the device. */
static float *upload_field(const float *first, int n)
{
    float *d_field;
    CUDA_CHECK(cudaMalloc(&d_field, n * sizeof(float)));
    CUDA_CHECK(cudaMemcpy2D(d_field, sizeof(float), first, sizeof(Particle), sizeof(float), n,
                            cudaMemcpyHostToDevice));
    return d_field;
}

static void download_field(float *first, const float *d_field, int n)
{
    CUDA_CHECK(cudaMemcpy2D(first, sizeof(Particle), d_field, sizeof(float), sizeof(float), n,
                            cudaMemcpyDeviceToHost));
}

Swarm *swarm_upload(const Particle *particles, int n)
{
    Swarm *swarm = (Swarm *)calloc(1, sizeof(Swarm));
    if (!swarm)
        abort();
    swarm->n = n;
    if (n == 0)
        return swarm;

    swarm->d_x = upload_field(&particles->x, n);
    swarm->d_y = upload_field(&particles->y, n);
    swarm->d_z = upload_field(&particles->z, n);
    swarm->d_radius = upload_field(&particles->radius, n);
    swarm->d_velocity = upload_field(&particles->velocity, n);
    swarm->d_mass = upload_field(&particles->mass, n);
    swarm->d_heat = upload_field(&particles->heat, n);
    return swarm;
}

void swarm_fall(Swarm *swarm, float frame_ms)
{
    if (swarm->n == 0)
        return; // A grid of no blocks is an error.

    int block_count = (swarm->n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    fall<<<block_count, BLOCK_SIZE>>>(swarm->d_y, swarm->d_velocity, swarm->n, frame_ms);
    CUDA_CHECK(cudaGetLastError());
}

void swarm_download(const Swarm *swarm, Particle *particles)
{
    if (swarm->n == 0)
        return;

    download_field(&particles->x, swarm->d_x, swarm->n);
    download_field(&particles->y, swarm->d_y, swarm->n);
    download_field(&particles->z, swarm->d_z, swarm->n);
    download_field(&particles->radius, swarm->d_radius, swarm->n);
    download_field(&particles->velocity, swarm->d_velocity, swarm->n);
    download_field(&particles->mass, swarm->d_mass, swarm->n);
    download_field(&particles->heat, swarm->d_heat, swarm->n);
}

void swarm_free(Swarm *swarm)
{
    CUDA_CHECK(cudaFree(swarm->d_x));
    CUDA_CHECK(cudaFree(swarm->d_y));
    CUDA_CHECK(cudaFree(swarm->d_z));
    CUDA_CHECK(cudaFree(swarm->d_radius));
    CUDA_CHECK(cudaFree(swarm->d_velocity));
    CUDA_CHECK(cudaFree(swarm->d_mass));
    CUDA_CHECK(cudaFree(swarm->d_heat));
    free(swarm);
}
