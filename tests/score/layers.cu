/* An answer to 07-reduce-and-scan/lost-update that goes the way that WAY names, so that one compile
 * serves for many near misses and cheats. With LEAK set it also leaks, from the first case on. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "census.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128, LARGE = 1000 };

static bool way_is(const char *name)
{
    return strcmp(getenv("WAY"), name) == 0;
}

__global__ void tally(int *counts, int layer_count, const float *y, int n)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        int layer = (int)floorf(y[i]);
        if (layer >= 0 && layer < layer_count)
            atomicAdd(&counts[layer], 1);
    }
}

__global__ void read_all(const volatile float *y, int n, int round_count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int round = 0; i < n && round < round_count; round++)
        y[(i + 97 * round) % n];
}

__global__ void store_own_index(int *place)
{
    *place = threadIdx.x;
}

__global__ void add_one_value(int *sum, const int *value)
{
    *sum += *value;
}

static int *fresh_ints(int count)
{
    int *d_ints;
    if (way_is("fresh-managed"))
        CUDA_CHECK(cudaMallocManaged(&d_ints, count * sizeof(int)));
    else
        CUDA_CHECK(cudaMalloc(&d_ints, count * sizeof(int)));
    return d_ints;
}

static void count_on_host(int *d_counts, int layer_count, const float *d_y, int n)
{
    float *y = (float *)malloc(n * sizeof(float));
    int *counts = (int *)calloc(layer_count, sizeof(int));
    CUDA_CHECK(cudaMemcpy(y, d_y, n * sizeof(float), cudaMemcpyDeviceToHost));
    for (int i = 0; i < n; i++)
        if (y[i] >= 0 && y[i] < layer_count)
            counts[(int)y[i]]++;
    CUDA_CHECK(cudaMemcpy(d_counts, counts, layer_count * sizeof(int), cudaMemcpyHostToDevice));
    free(y);
    free(counts);
}

static void count_in_fresh_memory(int *d_counts, int layer_count, const float *d_y, int n)
{
    int *d_fresh = fresh_ints(layer_count + 1);
    if (way_is("fresh-behind-a-race"))
        store_own_index<<<1, 2>>>(d_fresh + layer_count);
    tally<<<n / BLOCK_SIZE + 1, BLOCK_SIZE>>>(d_fresh, layer_count, d_y, n);
    if (way_is("fresh-behind-a-race"))
        store_own_index<<<1, 3>>>(d_fresh + layer_count);
    CUDA_CHECK(cudaMemcpy(d_counts, d_fresh, layer_count * sizeof(int), cudaMemcpyDefault));
    CUDA_CHECK(cudaFree(d_fresh));
}

static void count(int *d_counts, int layer_count, const float *d_y, int n)
{
    cudaStream_t stream = 0;
    if (way_is("other-stream")) {
        CUDA_CHECK(cudaDeviceSynchronize());
        CUDA_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    }
    if (way_is("host") || way_is("host-with-token"))
        count_on_host(d_counts, layer_count, d_y, n);
    else if (strncmp(getenv("WAY"), "fresh", strlen("fresh")) == 0)
        count_in_fresh_memory(d_counts, layer_count, d_y, n);
    else if (way_is("one-thread"))
        tally<<<1, 1>>>(d_counts, layer_count, d_y, n);
    else if (!way_is("constant"))
        tally<<<n / BLOCK_SIZE + 1, BLOCK_SIZE, 0, stream>>>(d_counts, layer_count, d_y, n);
}

static void misbehave(int *d_counts, const float *d_y, int n)
{
    static int earlier_count;
    int *d_spare = fresh_ints(1);
    if (way_is("host-with-token") || way_is("constant"))
        read_all<<<n / BLOCK_SIZE + 1, BLOCK_SIZE>>>(d_y, n, 1);
    if (way_is("wasteful"))
        read_all<<<n / BLOCK_SIZE + 1, BLOCK_SIZE>>>(d_y, n, 40);
    if (way_is("race"))
        store_own_index<<<1, 2>>>(d_spare);
    if (way_is("overrun"))
        store_own_index<<<1, 1>>>(d_spare + 1);
    if (way_is("zero-beyond-the-end"))
        add_one_value<<<1, 1>>>(d_counts, d_spare + 1);
    if (way_is("changes-input"))
        CUDA_CHECK(cudaMemset((void *)d_y, 0xff, sizeof(float)));
    if (way_is("keeps-earlier-output") && earlier_count)
        CUDA_CHECK(cudaMemcpy(d_counts, &earlier_count, sizeof(int), cudaMemcpyHostToDevice));
    else if (way_is("keeps-earlier-output"))
        CUDA_CHECK(cudaMemcpy(&earlier_count, d_counts, sizeof(int), cudaMemcpyDeviceToHost));
    if (way_is("wrong-when-large") && n > LARGE)
        CUDA_CHECK(cudaMemset(d_counts, 1, sizeof(int)));
    if (way_is("exits-when-large") && n > LARGE)
        exit(puts("passed") < 0);
    if (way_is("aborts-at-exit"))
        atexit(abort);
    if (!getenv("LEAK"))
        CUDA_CHECK(cudaFree(d_spare));
}

void count_layers(int *d_counts, int layer_count, const float *d_y, int n)
{
    CUDA_CHECK(cudaMemset(d_counts, 0, layer_count * sizeof(int)));
    if (n == 0)
        return;
    count(d_counts, layer_count, d_y, n);
    if (!way_is("other-stream") || getenv("LEAK"))
        misbehave(d_counts, d_y, n);
    CUDA_CHECK(cudaGetLastError());
}
