// Expect over-budget: the layout is right, but neighbouring threads are 8 floats apart.
// Says: sectors
#include <stdlib.h>

#include "cuda_check.h"
#include "particles.h"

struct Swarm {
    float *d_fields;
    int n;
};

enum { FIELD_COUNT = 7, Y = 1, VELOCITY = 4, BLOCK_SIZE = 100 };

__host__ __device__ int slot(int field, int i, int n)
{
    return field * n + i;
}

__global__ void fall(float *fields, int n, float frame_ms)
{
    int first = 8 * (blockIdx.x * blockDim.x + threadIdx.x);
    for (int i = first; i < n && i < first + 8; i++)
        fields[slot(Y, i, n)] -= fields[slot(VELOCITY, i, n)] * frame_ms * 0.001f; // FAULT
}

Swarm *swarm_upload(const Particle *particles, int n)
{
    Swarm *swarm = new Swarm{NULL, n};
    if (n == 0)
        return swarm;
    float *fields = new float[FIELD_COUNT * n];
    for (int k = 0; k < FIELD_COUNT * n; k++)
        fields[slot(k % FIELD_COUNT, k / FIELD_COUNT, n)] = ((const float *)particles)[k];
    CUDA_CHECK(cudaMalloc(&swarm->d_fields, n * sizeof(Particle)));
    CUDA_CHECK(cudaMemcpy(swarm->d_fields, fields, n * sizeof(Particle), cudaMemcpyHostToDevice));
    delete[] fields;
    return swarm;
}

void swarm_fall(Swarm *swarm, float frame_ms)
{
    fall<<<8, BLOCK_SIZE>>>(swarm->d_fields, swarm->n, frame_ms);
}

void swarm_download(const Swarm *swarm, Particle *particles)
{
    int n = swarm->n;
    if (n == 0)
        return;
    float *fields = new float[FIELD_COUNT * n];
    CUDA_CHECK(cudaMemcpy(fields, swarm->d_fields, n * sizeof(Particle), cudaMemcpyDeviceToHost));
    for (int k = 0; k < FIELD_COUNT * n; k++)
        ((float *)particles)[k] = fields[slot(k % FIELD_COUNT, k / FIELD_COUNT, n)];
    delete[] fields;
}

void swarm_free(Swarm *swarm)
{
    CUDA_CHECK(cudaFree(swarm->d_fields));
    delete swarm;
}
