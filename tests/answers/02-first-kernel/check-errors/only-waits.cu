// Expect bad-launch: the wait succeeds when there was nothing to wait for.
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
    fall<<<(n + block_size - 1) / block_size, block_size>>>(d_particles, n, frame_ms); // FAULT
    return cudaDeviceSynchronize();
}
