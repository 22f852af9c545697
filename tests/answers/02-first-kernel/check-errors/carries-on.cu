// Expect wrong-result: the kernel runs although choosing the device failed.
// Says: moved all the same
#include "particles.h"

static __global__ void fall(Particle *particles, int n, float frame_ms)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

cudaError_t fall_checked(Particle *d_particles, int n, float frame_ms, int device, int block_size)
{
    cudaSetDevice(device);
    fall<<<(n + block_size - 1) / block_size, block_size>>>(d_particles, n, frame_ms);
    cudaDeviceSynchronize();
    return cudaGetLastError();
}
