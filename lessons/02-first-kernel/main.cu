/* The whole program of lesson 02: one frame on the GPU, compared with the CPU.
 * README.md builds it by hand, and lesson 03 is about its allocating and copying. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "cuda_check.h"
#include "particles.h"

enum { N = 1000 };

int main(void)
{
    static Particle on_cpu[N], from_gpu[N];
    for (int i = 0; i < N; i++)
        on_cpu[i] = Particle{(float)i, 100.0f, 1.0f + (float)(i % 20)};

    // Make room on the GPU, and send the particles there.
    Particle *d_particles;
    CUDA_CHECK(cudaMalloc(&d_particles, sizeof on_cpu));
    CUDA_CHECK(cudaMemcpy(d_particles, on_cpu, sizeof on_cpu, cudaMemcpyHostToDevice));

    fall_any_count(d_particles, N, 16.0f);
    CUDA_CHECK(cudaGetLastError());
    fall_on_cpu(on_cpu, N, 16.0f);

    // The copy back waits for the kernel.
    CUDA_CHECK(cudaMemcpy(from_gpu, d_particles, sizeof from_gpu, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_particles));

    int right_count = 0;
    for (int i = 0; i < N; i++)
        right_count += fabsf(from_gpu[i].y - on_cpu[i].y) <= 1e-4f;
    printf("%d of %d particles agree with the CPU\n", right_count, N);
    return right_count == N ? EXIT_SUCCESS : EXIT_FAILURE;
}
