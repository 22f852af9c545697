/* A flight of seeds, in many launches or one. */
#include "bench/bench.h"
#include "fuse-launches.h"

enum { STEP_COUNT = 500 };

typedef struct {
    float *seeds, *records, *gusts;
} bench_work;

BENCH_PREPARE()
{
    bench_describe(b, "%d seeds for %d steps", n, STEP_COUNT);
    BENCH_ARRAY(b, BENCH_INPUT, w->seeds, 3 * (size_t)n);
    BENCH_ARRAY(b, BENCH_OUTPUT, w->records, n);
    BENCH_ARRAY(b, BENCH_INPUT, w->gusts, STEP_COUNT);
    for (int i = 0; i < 3 * n; i++)
        w->seeds[i] = bench_uniform(i, 0.5f, 3);
    for (int step = 0; step < STEP_COUNT; step++)
        w->gusts[step] = bench_uniform(step, -4, 6);
    fly_seeds_on_cpu(bench_expect(b, w->seeds, 1e-3), bench_expect(b, w->records, 1e-3), w->gusts,
                     STEP_COUNT, n);
}

BENCH_VERSION(c, fly_seeds_on_cpu(w->seeds, w->records, w->gusts, STEP_COUNT, n),
              .restores_inputs = true);
BENCH_VERSION(on_gpu, fly_seeds(w->seeds, w->records, w->gusts, STEP_COUNT, n),
              .restores_inputs = true);
