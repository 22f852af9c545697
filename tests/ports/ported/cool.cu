#include "cool.h"

__global__ void cool_cells(float *heat, int n, int steps)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int step = 0; i < n && step < steps; step++)
        heat[i] -= heat[i] * heat[i] * RATE / 100;
}

void cool(float *heat, int n, int steps)
{
    float *d_heat;
    cudaMalloc(&d_heat, n * sizeof(float));
    cudaMemcpy(d_heat, heat, n * sizeof(float), cudaMemcpyHostToDevice);
    cool_cells<<<n / 128 + 1, 128>>>(d_heat, n, steps);
    cudaMemcpy(heat, d_heat, n * sizeof(float), cudaMemcpyDeviceToHost);
    cudaFree(d_heat);
}
