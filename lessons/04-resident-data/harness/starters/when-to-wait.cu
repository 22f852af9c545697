/* A frame loop that never waits. Read when-to-wait.md first.
 *
 * TODO: Draw each frame only when its copy has arrived, and keep the GPU busy meanwhile: while a
 *       frame is drawn, the next one, if there is one, must already be queued. */
#include "cuda_check.h"
#include "scene.h"

void play(Scene *scene, const Particle *d_particles, int n, int frame_count)
{
    size_t size_bytes = n * sizeof(Particle);
    Particle *picture = NULL;
    CUDA_CHECK(cudaMallocHost(&picture, size_bytes));
    cudaStream_t stream;
    CUDA_CHECK(cudaStreamCreate(&stream));

    for (int frame = 0; frame < frame_count; frame++) {
        queue_frame(scene, stream);
        CUDA_CHECK(
            cudaMemcpyAsync(picture, d_particles, size_bytes, cudaMemcpyDeviceToHost, stream));
        draw_frame(scene, picture);
    }

    CUDA_CHECK(cudaStreamDestroy(stream));
    CUDA_CHECK(cudaFreeHost(picture));
}
