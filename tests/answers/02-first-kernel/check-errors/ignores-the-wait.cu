// Expect wrong-result: it waits for the kernel, and drops what the wait returns.
// Says: the wait for the kernel must fail
#include "particles.h"

static __global__ void fall(Particle *particles, int n, float frame_ms)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

cudaError_t fall_checked(Particle *d_particles, int n, float frame_ms, int device, int block_size)
{
    cudaError_t status = cudaSetDevice(device);
    if (status != cudaSuccess)
        return status;

    int block_count = (n + block_size - 1) / block_size;
    fall<<<block_count, block_size>>>(d_particles, n, frame_ms);
    status = cudaGetLastError(); // Did the kernel start?
    if (status != cudaSuccess)
        return status;

    cudaDeviceSynchronize();
    return cudaSuccess;
}
