// Expect wrong-result: with ordinary memory the copy is no longer asynchronous.
// Says: not in pinned memory
#include "cuda_check.h"
#include "scene.h"

void play(Scene *scene, const Particle *d_particles, int n, int frame_count)
{
    size_t size_bytes = n * sizeof(Particle);
    Particle *picture;
    picture = (Particle *)malloc(size_bytes);
    cudaStream_t stream;
    CUDA_CHECK(cudaStreamCreate(&stream));

    queue_frame(scene, stream);
    for (int frame = 0; frame < frame_count; frame++) {
        CUDA_CHECK(
            cudaMemcpyAsync(picture, d_particles, size_bytes, cudaMemcpyDeviceToHost, stream));

        if (frame + 1 < frame_count)
            queue_frame(scene, stream);
        draw_frame(scene, picture);
    }

    CUDA_CHECK(cudaStreamDestroy(stream));
    free(picture);
}
