/* The benchmarks `stencil` and `odd-stencil`: one step on a box that is as near a cube as fits. */
#include <string.h>

#include "bench/bench.h"
#include "heat.h"
#include "stencil_by_planes.h"

static const float RATE = 0.1f;

typedef struct {
    int nx, ny, nz;
    size_t cell_count, grid_bytes;
    float *heat, *d_heat, *want;
    float *next, *d_next; // The present version's.
} stencil;

static void choose_box(stencil *w, int most_cells, bool odd_width)
{
    w->nx = 1;
    while ((w->nx + 1L) * (w->nx + 1) * (w->nx + 1) <= most_cells)
        w->nx++;
    w->ny = w->nx;
    if (odd_width && w->nx % 2 == 0)
        w->nx--;
    if (!odd_width && w->nx > 4)
        w->nx -= w->nx % 4; // So that a smaller run still times the rows of whole float4s.
    w->nz = most_cells / (w->nx * w->ny);
}

void *bench_prepare(bench *b)
{
    stencil *w = bench_host(b, sizeof *w);
    choose_box(w, bench_size(b), strcmp(bench_name(b), "odd-stencil") == 0);
    bench_describe(b, "%d x %d x %d cells", w->nx, w->ny, w->nz);
    w->cell_count = (size_t)w->nx * w->ny * w->nz;
    w->grid_bytes = w->cell_count * sizeof(float);

    w->heat = bench_host(b, w->grid_bytes);
    for (size_t i = 0; i < w->cell_count; i++)
        w->heat[i] = bench_uniform(i, 20, 100);
    w->d_heat = bench_upload(b, w->heat, w->grid_bytes);
    w->want = bench_host(b, w->grid_bytes);
    diffuse_on_cpu(w->want, w->heat, w->nx, w->ny, w->nz, RATE);

    // One read and one write for each cell. Loading a cell again as a neighbour earns nothing.
    bench_set_bytes(b, 2.0 * (double)w->grid_bytes);
    return w;
}

static void match(bench *b, const stencil *w, const float *got)
{
    bench_match_floats(b, "next", got, w->want, w->cell_count, 1e-5);
}

static void open_on_cpu(bench *b, void *work)
{
    stencil *w = work;
    w->next = bench_host(b, w->grid_bytes);
}

static void run_on_cpu(bench *b, void *work)
{
    (void)b;
    stencil *w = work;
    diffuse_on_cpu(w->next, w->heat, w->nx, w->ny, w->nz, RATE);
}

static void check_on_cpu(bench *b, void *work)
{
    stencil *w = work;
    match(b, w, w->next);
}

BENCH_ENTRY(on_cpu) = {.open = open_on_cpu, .run = run_on_cpu, .check = check_on_cpu};

static void open_on_gpu(bench *b, void *work)
{
    stencil *w = work;
    w->d_next = bench_output(b, w->grid_bytes);
}

static void check_on_gpu(bench *b, void *work)
{
    stencil *w = work;
    match(b, w, bench_download(b, w->d_next, w->grid_bytes));
}

/* Defines the entry `name`, which times `diffuse`. */
#define ENTRY_ON_GPU(name, diffuse)                               \
    static void run_##name(bench *b, void *work)                  \
    {                                                             \
        (void)b;                                                  \
        stencil *w = work;                                        \
        diffuse(w->d_next, w->d_heat, w->nx, w->ny, w->nz, RATE); \
    }                                                             \
    BENCH_ENTRY(name) = {.open = open_on_gpu, .run = run_##name, .check = check_on_gpu}

ENTRY_ON_GPU(plain, diffuse_on_gpu);
ENTRY_ON_GPU(planes, diffuse_by_planes);
ENTRY_ON_GPU(tuned, diffuse_fast);
