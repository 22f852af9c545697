/* A whole program for the lesson: each exercise on the GPU, compared with the CPU. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "all-pairs.h"
#include "cuda_check.h"
#include "image-filter.h"
#include "matrices.h"
#include "product.h"
#include "smoothing.h"

// Every exercise takes its inputs from the start of the same two arrays.
enum { ROOM = 10000, BODY_COUNT = 300, WIDTH = 90, HEIGHT = 50, RADIUS = 40, SAMPLE_COUNT = 2000 };
enum { M = 70, N = 90, K = 50 };

static float first[ROOM], second[ROOM], on_cpu[ROOM], from_gpu[ROOM];
static float *d_first, *d_second, *d_result;

/* Clears both results, since a product may add to what it finds. */
static void clear_results(void)
{
    memset(on_cpu, 0, sizeof on_cpu);
    CUDA_CHECK(cudaMemset(d_result, 0, sizeof on_cpu));
}

/* Reports on the first `count` results, and clears them for the next exercise. */
static bool agrees(const char *name, int count, float tolerance)
{
    CUDA_CHECK(cudaMemcpy(from_gpu, d_result, count * sizeof(float), cudaMemcpyDeviceToHost));
    int right_count = 0;
    for (int i = 0; i < count; i++)
        right_count += fabsf(from_gpu[i] - on_cpu[i]) <= tolerance;
    printf("%-15s %d of %d values agree with the CPU\n", name, right_count, count);
    clear_results();
    return right_count == count;
}

int main(void)
{
    for (int i = 0; i < ROOM; i++) {
        first[i] = (float)(1 + rand() % 1000) / 1001;
        second[i] = (float)(rand() % 2001 - 1000) / 1001;
    }
    CUDA_CHECK(cudaMalloc(&d_first, sizeof first));
    CUDA_CHECK(cudaMalloc(&d_second, sizeof second));
    CUDA_CHECK(cudaMalloc(&d_result, sizeof from_gpu));
    CUDA_CHECK(cudaMemcpy(d_first, first, sizeof first, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(d_second, second, sizeof second, cudaMemcpyHostToDevice));
    clear_results();

    pull_bodies(d_result, d_first, 0.1f, BODY_COUNT);
    pull_bodies_on_cpu(on_cpu, first, 0.1f, BODY_COUNT);
    bool all_agree = agrees("all-pairs", 2 * BODY_COUNT, 0.03f);

    filter_image(d_result, d_first, second, WIDTH, HEIGHT);
    filter_image_on_cpu(on_cpu, first, second, WIDTH, HEIGHT);
    all_agree &= agrees("image-filter", WIDTH * HEIGHT, 1e-4f);

    smooth(d_result, d_first, d_second, RADIUS, SAMPLE_COUNT);
    smooth_on_cpu(on_cpu, first, second, RADIUS, SAMPLE_COUNT);
    all_agree &= agrees("any-radius", SAMPLE_COUNT, 1e-4f);

    multiply_plain(d_result, d_first, d_second, M, N, K);
    product_on_cpu(on_cpu, first, second, M, N, K);
    all_agree &= agrees("plain-product", M * N, 1e-4f);

    multiply_tiled(d_result, d_first, d_second, M, N, K);
    product_on_cpu(on_cpu, first, second, M, N, K);
    all_agree &= agrees("tiled-product", M * N, 1e-4f);

    multiply_in_registers(d_result, d_first, d_second, M, N, K);
    product_on_cpu(on_cpu, first, second, M, N, K);
    all_agree &= agrees("register-tiles", M * N, 1e-4f);

    multiply_on_tensor_cores(d_result, d_first, d_second, M, N, K);
    multiply_on_cpu(on_cpu, first, second, M, N, K);
    all_agree &= agrees("tensor-cores", M * N, 1e-3f * K);

    CUDA_CHECK(cudaFree(d_first));
    CUDA_CHECK(cudaFree(d_second));
    CUDA_CHECK(cudaFree(d_result));
    return all_agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
