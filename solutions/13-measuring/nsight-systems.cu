/* Carts that coast, and their energy frame by frame. */
#include "cuda_check.h"
#include "measuring.h"

enum { BLOCK_SIZE = 256, WARP_SIZE = 32 };

__global__ void rub(float *speeds, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        speeds[i] -= FRICTION * speeds[i];
}

__global__ void add_energy(float *total, const float *speeds, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float energy = i < n ? 0.5f * speeds[i] * speeds[i] : 0;
    for (int offset = WARP_SIZE / 2; offset; offset /= 2)
        energy += __shfl_down_sync(0xffffffff, energy, offset);
    if (threadIdx.x % WARP_SIZE == 0)
        atomicAdd(total, energy);
}

void coast(float *energies, float *d_speeds, int frame_count, int n)
{
    if (frame_count == 0)
        return;

    // A total for each frame: then nothing in the loop makes the host wait.
    float *d_energies;
    size_t size_bytes = frame_count * sizeof(float);
    CUDA_CHECK(cudaMalloc(&d_energies, size_bytes));
    CUDA_CHECK(cudaMemset(d_energies, 0, size_bytes));

    int block_count = n / BLOCK_SIZE + 1; // Never 0.
    for (int frame = 0; frame < frame_count; frame++) {
        rub<<<block_count, BLOCK_SIZE>>>(d_speeds, n);
        add_energy<<<block_count, BLOCK_SIZE>>>(d_energies + frame, d_speeds, n);
        CUDA_CHECK(cudaGetLastError());
    }

    CUDA_CHECK(cudaMemcpy(energies, d_energies, size_bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_energies));
}
