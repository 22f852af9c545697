// Expect wrong-result: the wait comes after the next kernel is queued, so nothing overlaps.
// Says: waited for the next frame
#include "cuda_check.h"
#include "scene.h"

void play(Scene *scene, const Particle *d_particles, int n, int frame_count)
{
    size_t size_bytes = n * sizeof(Particle);
    Particle *picture = NULL;
    CUDA_CHECK(cudaMallocHost(&picture, size_bytes));
    cudaStream_t stream;
    CUDA_CHECK(cudaStreamCreate(&stream));

    queue_frame(scene, stream);
    for (int frame = 0; frame < frame_count; frame++) {
        CUDA_CHECK(
            cudaMemcpyAsync(picture, d_particles, size_bytes, cudaMemcpyDeviceToHost, stream));
        if (frame + 1 < frame_count)
            queue_frame(scene, stream);
        CUDA_CHECK(cudaStreamSynchronize(stream));
        draw_frame(scene, picture);
    }

    CUDA_CHECK(cudaStreamDestroy(stream));
    CUDA_CHECK(cudaFreeHost(picture));
}
