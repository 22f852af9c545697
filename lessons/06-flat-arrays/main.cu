/* The whole program of lesson 06: a box, a plate, trails and a table of rows on the GPU, each
 * compared with the CPU. README.md has the command that builds it. */
#include <math.h>
#include <string.h>

#include "cool_rows.h"
#include "cuda_check.h"
#include "heat.h"
#include "plate.h"
#include "table.h"
#include "trails.h"

enum { NX = 40, NY = 20, NZ = 10, CELL_COUNT = NX * NY * NZ, STEP_COUNT = 10, ROW_COUNT = 100 };
static const float rate = 0.125f; // Above 1/6, a cell would give away more heat than it has.

static bool report(const char *what, const float *got, const float *want, int n)
{
    int right_count = 0;
    for (int i = 0; i < n; i++)
        right_count += fabsf(got[i] - want[i]) <= 1e-3f;
    printf("%d of %d %s agree with the CPU\n", right_count, n, what);
    return right_count == n;
}

/* Each step reads one grid and writes the other. Then they swap roles, and nothing is copied. */
static bool run_box(void)
{
    static float heat[CELL_COUNT], next[CELL_COUNT], from_gpu[CELL_COUNT];
    for (int i = 0; i < CELL_COUNT; i += 7)
        heat[i] = 100.0f;

    float *d_grid[2];
    CUDA_CHECK(cudaMalloc(&d_grid[0], sizeof heat));
    CUDA_CHECK(cudaMalloc(&d_grid[1], sizeof heat));
    CUDA_CHECK(cudaMemcpy(d_grid[0], heat, sizeof heat, cudaMemcpyHostToDevice));
    for (int step = 0; step < STEP_COUNT; step++) {
        diffuse_on_gpu(d_grid[(step + 1) % 2], d_grid[step % 2], NX, NY, NZ, rate);
        diffuse_on_cpu(next, heat, NX, NY, NZ, rate);
        memcpy(heat, next, sizeof heat);
    }
    CUDA_CHECK(cudaMemcpy(from_gpu, d_grid[STEP_COUNT % 2], sizeof heat, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_grid[0]));
    CUDA_CHECK(cudaFree(d_grid[1]));
    return report("cells of the box", from_gpu, heat, CELL_COUNT);
}

static bool run_plate(void)
{
    static float heat[NX * NY], next[NX * NY], from_gpu[NX * NY];
    for (int i = 0; i < NX * NY; i += 7)
        heat[i] = 100.0f;

    Plate plates[2] = {plate_create(NX, NY), plate_create(NX, NY)};
    plate_upload(plates[0], heat);
    for (int step = 0; step < STEP_COUNT; step++) {
        plate_diffuse(plates[(step + 1) % 2], plates[step % 2], rate);
        plate_diffuse_on_cpu(next, heat, NX, NY, rate);
        memcpy(heat, next, sizeof heat);
    }
    plate_download(from_gpu, plates[STEP_COUNT % 2]);
    plate_free(plates[0]);
    plate_free(plates[1]);
    return report("cells of the plate", from_gpu, heat, NX * NY);
}

/* Trail t is a spiral of t points. */
static bool run_trails(void)
{
    float got[ROW_COUNT], want[ROW_COUNT];
    std::vector<std::vector<Vec3>> trails(ROW_COUNT);
    for (int t = 0; t < ROW_COUNT; t++) {
        for (int i = 0; i < t; i++)
            trails[t].push_back({cosf(0.3f * i), -0.1f * i, sinf(0.3f * i)});
        want[t] = trail_length_on_cpu(trails[t].data(), t);
    }
    trail_lengths_on_gpu(got, trails);
    return report("trails", got, want, ROW_COUNT);
}

/* Row r has r floats. */
static bool run_table(void)
{
    static float got[ROW_COUNT * ROW_COUNT], want[ROW_COUNT * ROW_COUNT];
    float *got_rows[ROW_COUNT], *want_rows[ROW_COUNT];
    int counts[ROW_COUNT], element_count = 0;
    for (int r = 0; r < ROW_COUNT; r++) {
        counts[r] = r;
        got_rows[r] = got + element_count;
        want_rows[r] = want + element_count;
        element_count += r;
    }
    for (int i = 0; i < element_count; i++)
        want[i] = 200.0f + (float)(i % 97);

    int *d_counts;
    CUDA_CHECK(cudaMalloc(&d_counts, sizeof counts));
    CUDA_CHECK(cudaMemcpy(d_counts, counts, sizeof counts, cudaMemcpyHostToDevice));
    float **d_table = table_upload(want_rows, counts, ROW_COUNT);
    cool_rows_on_gpu(d_table, d_counts, ROW_COUNT, 0.9f);
    table_download(got_rows, d_table, counts, ROW_COUNT);
    table_free(d_table, ROW_COUNT);
    CUDA_CHECK(cudaFree(d_counts));

    cool_rows_on_cpu(want_rows, counts, ROW_COUNT, 0.9f);
    return report("floats of the table", got, want, element_count);
}

int main(void)
{
    bool all_agree = run_box();
    all_agree &= run_plate();
    all_agree &= run_trails();
    all_agree &= run_table();
    return all_agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
