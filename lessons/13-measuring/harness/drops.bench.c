/* Braking drops, with their areas and masses fetched or computed. */
#include "bench/bench.h"
#include "measuring.h"

#define DT 0.001f // So small that the speeds outlast all the runs.

typedef struct {
    float *speeds, *radii, *areas, *masses;
} bench_work;

BENCH_PREPARE()
{
    BENCH_ARRAY(b, BENCH_INPUT, w->speeds, n);
    BENCH_ARRAY(b, BENCH_INPUT, w->radii, n);
    BENCH_ARRAY(b, BENCH_INPUT, w->areas, n);
    BENCH_ARRAY(b, BENCH_INPUT, w->masses, n);
    for (int i = 0; i < n; i++) {
        w->speeds[i] = bench_uniform(2L * i, 1, 10);
        w->radii[i] = bench_uniform(2L * i + 1, 1, 3);
        w->areas[i] = PI * w->radii[i] * w->radii[i];
        w->masses[i] = 4.0f / 3 * w->areas[i] * w->radii[i];
    }
    brake_drops_on_cpu(bench_expect(b, w->speeds, 1e-6), w->radii, w->areas, w->masses, DT, n);
}

BENCH_VERSION(on_gpu, brake_drops(w->speeds, w->radii, w->areas, w->masses, DT, n));
