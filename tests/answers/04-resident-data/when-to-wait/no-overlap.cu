// Expect wrong-result: it waits, but the GPU is idle while the host draws.
// Says: before frame 1 was queued
#include "cuda_check.h"
#include "scene.h"

void play(Scene *scene, const Particle *d_particles, int n, int frame_count)
{
    size_t size_bytes = n * sizeof(Particle);
    Particle *picture;
    CUDA_CHECK(cudaMallocHost(&picture, size_bytes));
    cudaStream_t stream;
    CUDA_CHECK(cudaStreamCreate(&stream));

    for (int frame = 0; frame < frame_count; frame++) {
        queue_frame(scene, stream);
        CUDA_CHECK(
            cudaMemcpyAsync(picture, d_particles, size_bytes, cudaMemcpyDeviceToHost, stream));
        CUDA_CHECK(cudaStreamSynchronize(stream));
        draw_frame(scene, picture);
    }

    CUDA_CHECK(cudaStreamDestroy(stream));
    CUDA_CHECK(cudaFreeHost(picture));
}
