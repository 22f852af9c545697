/* The whole program of lesson 07: a census of a cloud on the GPU, compared with the CPU.
 * README.md has the command that builds it. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "census.h"
#include "cuda_check.h"

enum { N = 3000, FRAME_COUNT = 10, LAYER_COUNT = 200 };
enum { CLUSTER_COUNT = (N + CLUSTER_SIZE - 1) / CLUSTER_SIZE };

static float velocity[N], film[FRAME_COUNT * N]; // The film's first row is the first frame's y.

static void *device_array(size_t size_bytes)
{
    void *d_array;
    CUDA_CHECK(cudaMalloc(&d_array, size_bytes));
    return d_array;
}

static void download_and_free(void *array, void *d_array, size_t size_bytes)
{
    CUDA_CHECK(cudaMemcpy(array, d_array, size_bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_array));
}

/* Count, then scan: the counts never leave the device in between. */
static bool layers_agree(const float *d_y)
{
    int counts[LAYER_COUNT], want[LAYER_COUNT], got[LAYER_COUNT];
    count_layers_on_cpu(counts, LAYER_COUNT, film, N);
    int want_total = exclusive_scan_on_cpu(want, counts, LAYER_COUNT);

    int *d_counts = (int *)device_array(sizeof counts);
    int *d_offsets = (int *)device_array(sizeof got);
    count_layers(d_counts, LAYER_COUNT, d_y, N);
    int total = exclusive_scan(d_offsets, d_counts, LAYER_COUNT);
    download_and_free(got, d_offsets, sizeof got);
    CUDA_CHECK(cudaFree(d_counts));
    return total == want_total && memcmp(got, want, sizeof got) == 0;
}

static bool energy_agrees(const float *d_velocity)
{
    float want = total_energy_on_cpu(velocity, N), got;
    float *d_total = (float *)device_array(sizeof got);
    total_energy(d_total, d_velocity, N);
    download_and_free(&got, d_total, sizeof got);
    return fabsf(got - want) <= 1e-4f * want;
}

static bool means_agree(const float *d_y)
{
    float want[CLUSTER_COUNT], got[CLUSTER_COUNT];
    cluster_means_on_cpu(want, film, N);
    float *d_means = (float *)device_array(sizeof got);
    cluster_means(d_means, d_y, N);
    download_and_free(got, d_means, sizeof got);

    int right_count = 0;
    for (int c = 0; c < CLUSTER_COUNT; c++)
        right_count += fabsf(got[c] - want[c]) <= 1e-3f;
    return right_count == CLUSTER_COUNT;
}

static bool tracks_agree(const float *d_film)
{
    static float want[N * FRAME_COUNT], got[N * FRAME_COUNT];
    film_to_tracks_on_cpu(want, film, N, FRAME_COUNT);
    float *d_tracks = (float *)device_array(sizeof got);
    film_to_tracks(d_tracks, d_film, N, FRAME_COUNT);
    download_and_free(got, d_tracks, sizeof got);
    return memcmp(got, want, sizeof got) == 0;
}

static bool report(const char *what, bool agrees)
{
    printf("%-16s %s\n", what, agrees ? "as on the CPU" : "NOT as on the CPU");
    return agrees;
}

int main(void)
{
    for (int i = 0; i < N; i++) {
        velocity[i] = 1.0f + (float)(i % 20);
        for (int frame = 0; frame < FRAME_COUNT; frame++)
            film[frame * N + i] = 100.0f + 90.0f * sinf((float)i) - velocity[i] * 0.016f * frame;
    }
    float *d_velocity = (float *)device_array(sizeof velocity);
    float *d_film = (float *)device_array(sizeof film);
    CUDA_CHECK(cudaMemcpy(d_velocity, velocity, sizeof velocity, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(d_film, film, sizeof film, cudaMemcpyHostToDevice));

    bool all_agree = report("Layer offsets", layers_agree(d_film));
    all_agree &= report("Total energy", energy_agrees(d_velocity));
    all_agree &= report("Cluster means", means_agree(d_film));
    all_agree &= report("Tracks", tracks_agree(d_film));

    CUDA_CHECK(cudaFree(d_velocity));
    CUDA_CHECK(cudaFree(d_film));
    return all_agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
