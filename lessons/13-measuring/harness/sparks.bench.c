/* Cooling sparks, of which one in ten glows. */
#include "bench/bench.h"
#include "measuring.h"

typedef struct {
    float *heat;
} bench_work;

BENCH_PREPARE()
{
    BENCH_ARRAY(b, BENCH_INPUT, w->heat, n);
    for (int i = 0; i < n; i++)
        w->heat[i] = bench_uniform(i, 1.1f, 2.1f);
    cool_sparks_on_cpu(bench_expect(b, w->heat, 1e-4), n);
}

BENCH_SCRATCH_VERSION(on_gpu, (n + 1) * sizeof(int), cool_sparks(w->heat, d_scratch, n),
                      .restores_inputs = true);
