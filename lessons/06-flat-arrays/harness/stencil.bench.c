/* One step on a box that is as near a cube as fits. Its width is odd, except in `stencil`. */
#include <string.h>

#include "bench/bench.h"
#include "heat.h"

static const float RATE = 0.1f;

typedef struct {
    int nx, ny, nz;
    float *heat, *next;
} bench_work;

static void choose_box(bench_work *w, int most_cells, bool odd_width)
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

BENCH_PREPARE()
{
    choose_box(w, n, strcmp(bench_name(b), "stencil") != 0);
    bench_describe(b, "%d x %d x %d cells", w->nx, w->ny, w->nz);
    int cell_count = w->nx * w->ny * w->nz;
    BENCH_ARRAY(b, BENCH_INPUT, w->heat, cell_count);
    BENCH_ARRAY(b, BENCH_OUTPUT, w->next, cell_count);
    for (int i = 0; i < cell_count; i++)
        w->heat[i] = bench_uniform(i, 20, 100);
    diffuse_on_cpu(bench_expect(b, w->next, 1e-5), w->heat, w->nx, w->ny, w->nz, RATE);
    // One read and one write for each cell. Loading a cell again as a neighbour earns nothing.
    bench_set_bytes(b, 2.0 * cell_count * sizeof(float));
}

BENCH_VERSION(c, diffuse_on_cpu(w->next, w->heat, w->nx, w->ny, w->nz, RATE));
BENCH_VERSION(plain, diffuse_on_gpu(w->next, w->heat, w->nx, w->ny, w->nz, RATE));
BENCH_VERSION(tuned, diffuse_fast(w->next, w->heat, w->nx, w->ny, w->nz, RATE));
