/* A flight that only one thread can work on, and many readings that are looked up in it. */
#include "bench/bench.h"
#include "measuring.h"

enum { STEP_COUNT = 8000 };

typedef struct {
    float *heights, *times, lifts[STEP_COUNT], path[STEP_COUNT];
} bench_work;

BENCH_PREPARE()
{
    bench_describe(b, "%d readings in %d steps", n, STEP_COUNT);
    BENCH_ARRAY(b, BENCH_OUTPUT, w->heights, n);
    BENCH_ARRAY(b, BENCH_INPUT, w->times, n);
    for (int i = 0; i < n; i++)
        w->times[i] = bench_uniform(i, 0, STEP_COUNT - 2);
    for (int k = 0; k < STEP_COUNT; k++)
        w->lifts[k] = bench_uniform(k, 1, 5);
    place_readings_on_cpu(bench_expect(b, w->heights, 1e-4), w->path, w->times, w->lifts,
                          STEP_COUNT, n);
}

BENCH_VERSION(c, place_readings_on_cpu(w->heights, w->path, w->times, w->lifts, STEP_COUNT, n));
BENCH_SCRATCH_VERSION(on_gpu, sizeof w->path,
                      place_readings(w->heights, d_scratch, w->times, w->lifts, STEP_COUNT, n));
