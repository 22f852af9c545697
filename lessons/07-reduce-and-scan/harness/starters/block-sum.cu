/* A sum for which every thread queues at one address. Read block-sum.md first.
 *
 * TODO: Let each block add up its energies in shared memory, as a tree, and then add that one
 *       number to the total. n need not be a multiple of the block size. */
#include "census.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128 };

__global__ void add_energies(float *total, const float *velocity, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        atomicAdd(total, 0.5f * velocity[i] * velocity[i]);
}

void total_energy(float *d_total, const float *d_velocity, int n)
{
    CUDA_CHECK(cudaMemset(d_total, 0, sizeof(float)));
    if (n == 0)
        return; // A grid of no blocks is an error.

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    add_energies<<<block_count, BLOCK_SIZE>>>(d_total, d_velocity, n);
    CUDA_CHECK(cudaGetLastError());
}
