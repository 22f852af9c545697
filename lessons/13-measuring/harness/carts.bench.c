/* A frame loop whose totals go to the host, one by one or at the end. */
#include "bench/bench.h"
#include "measuring.h"

enum { FRAME_COUNT = 200 };

typedef struct {
    float *speeds, got[FRAME_COUNT], want[FRAME_COUNT];
} bench_work;

BENCH_PREPARE()
{
    bench_describe(b, "%d carts for %d frames", n, FRAME_COUNT);
    BENCH_ARRAY(b, BENCH_INPUT, w->speeds, n);
    for (int i = 0; i < n; i++)
        w->speeds[i] = bench_uniform(i, 1, 10);
    coast_on_cpu(w->want, bench_copy(b, w->speeds, n * sizeof(float)), FRAME_COUNT, n);
}

BENCH_STEP(forget_energies)
{
    for (int frame = 0; frame < FRAME_COUNT; frame++)
        w->got[frame] = -1;
}

BENCH_STEP(check_energies)
{
    bench_match_floats(b, "energies", w->got, w->want, FRAME_COUNT, 1e-3);
}

BENCH_VERSION(on_gpu, coast(w->got, w->speeds, FRAME_COUNT, n), .reset = forget_energies,
              .check = check_energies, .restores_inputs = true);
