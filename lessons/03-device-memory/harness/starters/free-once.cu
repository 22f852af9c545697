/* One array is freed twice, and the others never. Read free-once.md first.
 *
 * Check with:  build/bin/warpup check 03-device-memory/free-once */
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

    // TODO: Free every array that you allocate, exactly once, for any number of frames.
    //       After the loop, how many arrays exist? How many can you still name?
    size_t size_bytes = n * sizeof(Particle);
    Particle *d_now = NULL, *d_next = NULL;
    CUDA_CHECK(cudaMalloc(&d_now, size_bytes));
    CUDA_CHECK(cudaMemcpy(d_now, particles, size_bytes, cudaMemcpyHostToDevice));

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    for (int frame = 0; frame < frame_count; frame++) {
        CUDA_CHECK(cudaMalloc(&d_next, size_bytes));
        fall<<<block_count, BLOCK_SIZE>>>(d_now, d_next, n, frame_ms);
        CUDA_CHECK(cudaGetLastError());
        d_now = d_next;
    }

    CUDA_CHECK(cudaMemcpy(particles, d_now, size_bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_now));
    CUDA_CHECK(cudaFree(d_next));
}
