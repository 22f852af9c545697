// Expect wrong-result: the arrays are given in one order and taken in another.
#include "arrays.h"

struct Energy {
    float gravity;

    __device__ float of(float y, float velocity, float mass) const
    {
        return mass * gravity * y + mass * velocity * velocity / 2;
    }
};

__global__ void weigh(float *all, int n, Energy energy)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        all[i] = energy.of(all[i], all[n + i], all[2 * n + i]);
}

void energies_on_gpu(float *energies, ParticleArrays arrays, int n, float gravity)
{
    float *d_all, *fields[] = {arrays.y, arrays.mass, arrays.velocity};
    cudaMalloc(&d_all, 3 * n * sizeof(float));
    for (int k = 0; k < 3; k++)
        cudaMemcpy(d_all + k * n, fields[k], n * sizeof(float), cudaMemcpyHostToDevice);
    weigh<<<4, 256>>>(d_all, n, Energy{gravity});
    cudaMemcpy(energies, d_all, n * sizeof(float), cudaMemcpyDeviceToHost);
    cudaFree(d_all);
}
