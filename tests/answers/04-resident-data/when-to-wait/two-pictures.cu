// Expect passed: two pictures take turns, and an event says when each has arrived.
#include "cuda_check.h"
#include "scene.h"

void play(Scene *scene, const Particle *d_particles, int n, int frame_count)
{
    size_t size_bytes = n * sizeof(Particle);
    cudaStream_t stream;
    CUDA_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    Particle *pictures[2];
    cudaEvent_t arrived[2];
    for (int k = 0; k < 2; k++) {
        CUDA_CHECK(cudaMallocHost(&pictures[k], size_bytes));
        CUDA_CHECK(cudaEventCreate(&arrived[k]));
    }

    for (int frame = 0; frame <= frame_count; frame++) {
        int now = frame % 2, before = 1 - now;
        if (frame < frame_count) {
            queue_frame(scene, stream);
            CUDA_CHECK(cudaMemcpyAsync(pictures[now], d_particles, size_bytes,
                                       cudaMemcpyDeviceToHost, stream));
            CUDA_CHECK(cudaEventRecord(arrived[now], stream));
        }
        if (frame > 0) {
            CUDA_CHECK(cudaEventSynchronize(arrived[before]));
            draw_frame(scene, pictures[before]);
        }
    }

    for (int k = 0; k < 2; k++) {
        CUDA_CHECK(cudaFreeHost(pictures[k]));
        CUDA_CHECK(cudaEventDestroy(arrived[k]));
    }
    CUDA_CHECK(cudaStreamDestroy(stream));
}
