/* Carts that coast, and their energy frame by frame. Read nsight-systems.md first.
 *
 * TODO: Find the calls that hold the device up, and take them out of the loop. */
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

static float energy_of(const float *d_speeds, int block_count, int n)
{
    float *d_total, total;
    CUDA_CHECK(cudaMalloc(&d_total, sizeof total));
    CUDA_CHECK(cudaMemset(d_total, 0, sizeof total));
    add_energy<<<block_count, BLOCK_SIZE>>>(d_total, d_speeds, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(&total, d_total, sizeof total, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_total));
    return total;
}

void coast(float *energies, float *d_speeds, int frame_count, int n)
{
    int block_count = n / BLOCK_SIZE + 1; // Never 0.
    for (int frame = 0; frame < frame_count; frame++) {
        rub<<<block_count, BLOCK_SIZE>>>(d_speeds, n);
        CUDA_CHECK(cudaGetLastError());
        energies[frame] = energy_of(d_speeds, block_count, n);
    }
}
