/* Two arrays serve for any number of frames, and each is freed once. */
#include "cuda_check.h"
#include "particles.h"

enum { BLOCK_SIZE = 128 };

/* Reads one frame and writes the next, as any update that looks at neighbours has to. */
static __global__ void fall(const Particle *now, Particle *next, int n, float frame_ms)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        Particle p = now[i];
        p.y -= p.velocity * frame_ms * 0.001f;
        next[i] = p;
    }
}

void fall_for_frames(Particle *particles, int n, float frame_ms, int frame_count)
{
    if (n == 0)
        return; // A grid of no blocks is an error.

    size_t size_bytes = n * sizeof(Particle);
    Particle *d_now = NULL, *d_next = NULL;
    CUDA_CHECK(cudaMalloc(&d_now, size_bytes));
    CUDA_CHECK(cudaMalloc(&d_next, size_bytes));
    CUDA_CHECK(cudaMemcpy(d_now, particles, size_bytes, cudaMemcpyHostToDevice));

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    for (int frame = 0; frame < frame_count; frame++) {
        fall<<<block_count, BLOCK_SIZE>>>(d_now, d_next, n, frame_ms);
        CUDA_CHECK(cudaGetLastError());

        // A swap keeps one name on each array, where an assignment would lose one.
        Particle *d_old = d_now;
        d_now = d_next;
        d_next = d_old;
    }

    CUDA_CHECK(cudaMemcpy(particles, d_now, size_bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_now));
    CUDA_CHECK(cudaFree(d_next));
}
