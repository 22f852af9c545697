/* The host draws one frame while the device computes the next. */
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
        CUDA_CHECK(cudaStreamSynchronize(stream)); // The picture is whole only after this.

        // After the wait, so that we do not wait for it. The kernel does not touch the picture.
        if (frame + 1 < frame_count)
            queue_frame(scene, stream);
        draw_frame(scene, picture);
    }

    CUDA_CHECK(cudaStreamDestroy(stream));
    CUDA_CHECK(cudaFreeHost(picture));
}
