/* A whole program for track-speeds.cu: the speeds on the GPU, compared with the CPU's. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "cuda_check.h"
#include "track-speeds.h"

enum { N = 1000 };

int main(void)
{
    static float track[2 * N], on_cpu[N], from_gpu[N];
    for (size_t i = 0; i < sizeof track / sizeof *track; i++)
        track[i] = 50 + 40 * sinf(0.01f * (float)i);

    float *d_track, *d_speeds;
    CUDA_CHECK(cudaMalloc(&d_track, sizeof track));
    CUDA_CHECK(cudaMalloc(&d_speeds, sizeof from_gpu));
    CUDA_CHECK(cudaMemcpy(d_track, track, sizeof track, cudaMemcpyHostToDevice));

    track_speeds(d_speeds, d_track, 0.5f, N);
    track_speeds_on_cpu(on_cpu, track, 0.5f, N);

    CUDA_CHECK(cudaMemcpy(from_gpu, d_speeds, sizeof from_gpu, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_track));
    CUDA_CHECK(cudaFree(d_speeds));

    int right_count = 0;
    for (int i = 0; i < N; i++)
        right_count += fabsf(from_gpu[i] - on_cpu[i]) <= 1e-5f * on_cpu[i];
    printf("%d of %d speeds agree with the CPU\n", right_count, N);
    return right_count == N ? EXIT_SUCCESS : EXIT_FAILURE;
}
