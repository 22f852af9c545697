/* Steps along a rod, launched one by one or as a graph. Making the graph is timed too. */
#include "bench/bench.h"
#include "measuring.h"
#include "queued.h"
#include "rod_step.h"

enum { STEP_COUNT = 2000 };

typedef struct {
    float *heat, *d_spare;
} bench_work;

BENCH_PREPARE()
{
    bench_describe(b, "%d cells for %d steps", n, STEP_COUNT);
    BENCH_ARRAY(b, BENCH_INPUT, w->heat, n);
    for (int i = 0; i < n; i++)
        w->heat[i] = bench_uniform(i, 1, 100);
    spread_heat_on_cpu(bench_expect(b, w->heat, 1e-4), bench_host(b, n * sizeof(float)), ROD_RATE,
                       STEP_COUNT, n);
    w->d_spare = bench_device(b, n * sizeof(float));
}

BENCH_VERSION(on_gpu, spread_heat(queue_rod_step, w->heat, w->d_spare, STEP_COUNT, n));
