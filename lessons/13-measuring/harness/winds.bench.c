/* A sum of waves, with their directions computed by every thread or fetched. */
#include "bench/bench.h"
#include "measuring.h"

typedef struct {
    float *winds, *x, *y;
    Wave *waves;
} bench_work;

BENCH_PREPARE()
{
    BENCH_ARRAY(b, BENCH_OUTPUT, w->winds, n);
    BENCH_ARRAY(b, BENCH_INPUT, w->x, n);
    BENCH_ARRAY(b, BENCH_INPUT, w->y, n);
    BENCH_ARRAY(b, BENCH_INPUT, w->waves, WAVE_COUNT);
    for (int i = 0; i < n; i++) {
        w->x[i] = bench_uniform(2L * i, 0, 10);
        w->y[i] = bench_uniform(2L * i + 1, 0, 10);
    }
    for (int k = 0; k < WAVE_COUNT; k++)
        w->waves[k] = (Wave){bench_uniform(k, 0, 6), 2 + (float)k / 2, 0.5f};
    find_winds_on_cpu(bench_expect(b, w->winds, 1e-3), w->x, w->y, w->waves, n);
}

BENCH_VERSION(on_gpu, find_winds(w->winds, w->x, w->y, w->waves, n));
