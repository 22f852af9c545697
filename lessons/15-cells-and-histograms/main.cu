/* The whole program of lesson 15: each exercise on the GPU, compared with its original.
 * README.md has the command that builds it. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "block-histogram.h"
#include "cell-list.h"
#include "counting-sort.h"
#include "cuda_check.h"
#include "monte-carlo.h"
#include "radix-sort.h"
#include "skip-ahead.h"

enum { N = 3000, COLUMNS = 25, ROWS = 20, CELL_COUNT = COLUMNS * ROWS };

static const Grid grid = {COLUMNS, ROWS, 1};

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

/* At 64ths of a cell, so that no point's cell depends on a rounding. */
static void scatter(Position *points)
{
    for (int i = 0; i < N; i++)
        points[i] = {rand() % (64 * COLUMNS) / 64.0f, rand() % (64 * ROWS) / 64.0f};
}

static bool are_close(const float *got, const float *want)
{
    for (int i = 0; i < N; i++)
        if (!(fabsf(got[i] - want[i]) <= 1e-4f * (1 + fabsf(want[i]))))
            return false;
    return true;
}

static int compare_ints(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

static bool cells_agree(void)
{
    static Position points[N];
    scatter(points);
    static int want_starts[CELL_COUNT + 1], want[N], starts[CELL_COUNT + 1], got[N];
    sort_into_cells_on_cpu(want_starts, want, points, N, grid);

    Position *d_points = (Position *)device_copy(points, sizeof points);
    int *d_starts = (int *)device_array(sizeof starts), *d_order = (int *)device_array(sizeof got);
    sort_into_cells(d_starts, d_order, d_points, N, grid);
    download_and_free(starts, d_starts, sizeof starts);
    download_and_free(got, d_order, sizeof got);
    CUDA_CHECK(cudaFree(d_points));

    // The original lists each cell's points by index, and the GPU in any order.
    for (int c = 0; c < CELL_COUNT; c++)
        qsort(got + want_starts[c], want_starts[c + 1] - want_starts[c], sizeof *got, compare_ints);
    return memcmp(starts, want_starts, sizeof starts) == 0 && memcmp(got, want, sizeof got) == 0;
}

static bool readings_agree(void)
{
    enum { BIT_COUNT = 13 };
    static unsigned words[N];
    for (int i = 0; i < N; i++)
        words[i] = rand();
    static int want[N], got[N];
    sort_readings_on_cpu(want, words, N, BIT_COUNT);

    unsigned *d_words = (unsigned *)device_copy(words, sizeof words);
    int *d_order = (int *)device_array(sizeof got);
    sort_readings(d_order, d_words, N, BIT_COUNT);
    download_and_free(got, d_order, sizeof got);
    CUDA_CHECK(cudaFree(d_words));
    return memcmp(got, want, sizeof got) == 0;
}

static bool densities_agree(void)
{
    static Position points[N];
    static int starts[CELL_COUNT + 1];
    scatter(points);
    make_cell_list_on_cpu(points, starts, N, grid);
    static float want[N], got[N];
    find_densities_on_cpu(want, points, N, grid, grid.side);

    Position *d_points = (Position *)device_copy(points, sizeof points);
    int *d_starts = (int *)device_copy(starts, sizeof starts);
    float *d_densities = (float *)device_array(sizeof got);
    find_densities(d_densities, d_points, d_starts, N, grid, grid.side);
    download_and_free(got, d_densities, sizeof got);
    CUDA_CHECK(cudaFree(d_starts));
    CUDA_CHECK(cudaFree(d_points));
    return are_close(got, want);
}

static bool kicks_agree(void)
{
    enum { KICK_COUNT = 20, FIRST_STATE = 1 };
    static float want[N], got[N];
    float *d_x = (float *)device_copy(want, sizeof want);
    uint64_t want_state = shake_on_cpu(want, N, KICK_COUNT, FIRST_STATE);
    uint64_t state = shake(d_x, N, KICK_COUNT, FIRST_STATE);
    download_and_free(got, d_x, sizeof got);
    return state == want_state && are_close(got, want);
}

static bool walks_agree(void)
{
    enum { SIDE = 9, SEED = 1 };
    Plate plate = {SIDE, SIDE, 3, 4};
    float heat[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        heat[i] = 280 + i / 2.0f;
    double want[2], got[2];
    sum_walks_on_cpu(want, heat, plate, SEED, N);

    float *d_heat = (float *)device_copy(heat, sizeof heat);
    double *d_sums = (double *)device_array(sizeof got);
    sum_walks(d_sums, d_heat, plate, SEED, N);
    download_and_free(got, d_sums, sizeof got);
    CUDA_CHECK(cudaFree(d_heat));

    double mean = got[0] / N;
    printf("%d walks give %.2f kelvin, with an error of %.2f\n", N, mean,
           sqrt((got[1] / N - mean * mean) / N));
    return fabs(got[0] - want[0]) <= 1e-9 * want[0] && fabs(got[1] - want[1]) <= 1e-9 * want[1];
}

static bool report(const char *what, bool agrees)
{
    printf("%-16s %s\n", what, agrees ? "as on the CPU" : "NOT as on the CPU");
    return agrees;
}

int main(void)
{
    bool all_agree = report("Histogram", histogram_agrees());
    all_agree &= report("Counting sort", cells_agree());
    all_agree &= report("Radix sort", readings_agree());
    all_agree &= report("Densities", densities_agree());
    all_agree &= report("Kicks", kicks_agree());
    all_agree &= report("Walks", walks_agree());
    return all_agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
