/* From unsorted points to the density at each, by a cell list or by a tree. Both kinds of data are
 * equally dense where there are points, so they differ only in the emptiness between. */
#include <math.h>
#include <string.h>

#include "bench/bench.h"
#include "densities.h"

enum { POINTS_PER_CELL = 4, CHECKED_PAIRS = 1 << 26 };
// There are 4 by 4 patches. As clumps, they lie this many times their own side apart.
enum { PATCHES_ACROSS = 4, CLUMP_SPACING = 64 };

typedef struct {
    Swarm swarm;
    int across; // The side of the box.

    // The rest belongs to the version that is open.
    Grid grid;
    int *d_starts;
    float *d_sorted_densities;
    void *d_scratch;
} bench_work;

BENCH_PREPARE()
{
    BENCH_ARRAY(b, BENCH_INPUT, w->swarm.points, n);
    BENCH_ARRAY(b, BENCH_OUTPUT, w->swarm.densities, n);
    int side = (int)ceil(sqrt((double)n / POINTS_PER_CELL) / PATCHES_ACROSS);
    int pitch = strcmp(bench_name(b), "clumped") == 0 ? CLUMP_SPACING * side : side;
    w->across = PATCHES_ACROSS * pitch + 3;
    for (int i = 0; i < n; i++) {
        int column = i % PATCHES_ACROSS, row = i / PATCHES_ACROSS % PATCHES_ACROSS;
        w->swarm.points[i] =
            (Position){(float)(1 + column * pitch) + bench_uniform(2ULL * i, 0, (float)side),
                       (float)(1 + row * pitch) + bench_uniform(2ULL * i + 1, 0, (float)side)};
    }
}

/* As many points as time allows, and all of a small swarm, are tried against every other. */
BENCH_STEP(check_densities)
{
    const Position *points = w->swarm.points;
    for (int i = 0; i < n; i += 1 + (int)((double)n * n / CHECKED_PAIRS)) {
        float want = 0;
        for (int j = 0; j < n; j++) {
            float dx = points[i].x - points[j].x, dy = points[i].y - points[j].y;
            if (dx * dx + dy * dy < 1)
                want += 1 - dx * dx - dy * dy;
        }
        if (!(fabsf(w->swarm.densities[i] - want) <= 1e-4f * want))
            bench_fail(b, "densities[%d] should be %g, but is %g", i, want, w->swarm.densities[i]);
    }
}

static void open_swarm(bench *b, bench_work *w, int n)
{
    w->swarm.order = bench_device(b, n * sizeof(int));
    w->swarm.sorted = bench_device(b, n * sizeof(Position));
}

BENCH_STEP(open_tree)
{
    open_swarm(b, w, n);
    w->d_scratch = bench_device(b, tree_scratch_bytes(n));
}

BENCH_STEP(run_tree)
{
    find_densities_by_tree(w->swarm, n, w->d_scratch);
}

static void open_grid(bench *b, bench_work *w, int n, int side)
{
    open_swarm(b, w, n);
    int columns = w->across / side + (w->across % side > 0);
    w->grid = (Grid){columns, columns, (float)side};
    w->d_starts = bench_device(b, ((size_t)columns * columns + 1) * sizeof(int));
    w->d_sorted_densities = bench_device(b, n * sizeof(float));
}

BENCH_STEP(open_cells)
{
    open_grid(b, w, n, 1);
}

/* As many cells as the points would have if they filled their box. */
BENCH_STEP(open_wide_cells)
{
    open_grid(b, w, n, CLUMP_SPACING);
}

BENCH_STEP(run_cells)
{
    find_densities_by_cells(w->swarm, n, w->grid, w->d_starts, w->d_sorted_densities);
}

BENCH_ENTRY(tree) = {.open = open_tree, .run = run_tree, .check = check_densities};
BENCH_ENTRY(cells) = {.open = open_cells, .run = run_cells, .check = check_densities};
BENCH_ENTRY(wide_cells) = {.open = open_wide_cells, .run = run_cells, .check = check_densities};
