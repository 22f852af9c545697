/* The whole program of lesson 15: each exercise on the GPU, compared with its original.
 * README.md has the command that builds it. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "block-histogram.h"
#include "cuda_check.h"

enum { N = 3000 };

static void *device_array(size_t size_bytes)
{
    void *d_array;
    CUDA_CHECK(cudaMalloc(&d_array, size_bytes));
    return d_array;
}

static void *device_copy(const void *array, size_t size_bytes)
{
    void *d_array = device_array(size_bytes);
    CUDA_CHECK(cudaMemcpy(d_array, array, size_bytes, cudaMemcpyHostToDevice));
    return d_array;
}

static void download_and_free(void *array, void *d_array, size_t size_bytes)
{
    CUDA_CHECK(cudaMemcpy(array, d_array, size_bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_array));
}

static bool histogram_agrees(void)
{
    static unsigned char photo[3 * N];
    for (int i = 0; i < 3 * N; i++)
        photo[i] = (unsigned char)(rand() % 256);
    int want[MAX_BIN_COUNT], got[MAX_BIN_COUNT];
    count_levels_on_cpu(want, MAX_BIN_COUNT, photo, N);

    unsigned char *d_photo = (unsigned char *)device_copy(photo, sizeof photo);
    int *d_bins = (int *)device_array(sizeof got);
    count_levels(d_bins, MAX_BIN_COUNT, d_photo, N);
    download_and_free(got, d_bins, sizeof got);
    CUDA_CHECK(cudaFree(d_photo));
    return memcmp(got, want, sizeof got) == 0;
}

static bool report(const char *what, bool agrees)
{
    printf("%-16s %s\n", what, agrees ? "as on the CPU" : "NOT as on the CPU");
    return agrees;
}

int main(void)
{
    bool all_agree = report("Histogram", histogram_agrees());
    return all_agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
