/* This reports success, whether or not anything ran. Read check-errors.md first.
 *
 * Check with:  build/bin/warpup check 02-first-kernel/check-errors */
#include "particles.h"

static __global__ void fall(Particle *particles, int n, float frame_ms)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        particles[i].y -= particles[i].velocity * frame_ms * 0.001f;
}

cudaError_t fall_checked(Particle *d_particles, int n, float frame_ms, int device, int block_size)
{
    // TODO: Each of the three steps can fail. At the first that does, return its error.
    //       Leave device and block_size as they are: CUDA knows what this machine can do.
    cudaSetDevice(device);

    int block_count = (n + block_size - 1) / block_size;
    fall<<<block_count, block_size>>>(d_particles, n, frame_ms);

    cudaDeviceSynchronize();
    return cudaSuccess;
}
