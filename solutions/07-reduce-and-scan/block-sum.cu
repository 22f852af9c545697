/* Each block sums its own share in shared memory, and makes one atomic addition. */
#include "census.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128 }; // A power of two, so that halving leaves no odd one out.

/* Thread i brings the energy of particle i. Spare threads bring zero, and stay for the barriers. */
__global__ void add_energies(float *total, const float *velocity, int n)
{
    __shared__ float sums[BLOCK_SIZE];
    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + t;
    sums[t] = i < n ? 0.5f * velocity[i] * velocity[i] : 0.0f;

    for (int half = BLOCK_SIZE / 2; half > 0; half /= 2) {
        __syncthreads(); // The slots that this round reads have been written.
        if (t < half)
            sums[t] += sums[t + half];
    }

    // Thread 0 wrote sums[0] itself, so it needs no barrier to read it.
    if (t == 0)
        atomicAdd(total, sums[0]);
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
