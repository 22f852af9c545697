/* The benchmark `total`: one sum of floats, all of one sign, so that any part left out shows. */
#include "bench/bench.h"
#include "fast.h"
#include "harness/fast_peers.h"

typedef struct {
    float *values, *total;
} bench_work;

BENCH_PREPARE()
{
    BENCH_ARRAY(b, BENCH_INPUT, w->values, n);
    BENCH_ARRAY(b, BENCH_OUTPUT, w->total, 1);
    for (int i = 0; i < n; i++)
        w->values[i] = bench_uniform(i, 0, 1);
    *(float *)bench_expect(b, w->total, 2e-6) = total_on_cpu(w->values, n);
    bench_set_bytes(b, 4.0 * n);
}

BENCH_SCRATCH_VERSION(own, total_scratch_bytes(n), total_fast(w->total, w->values, n, d_scratch));
BENCH_SCRATCH_VERSION(cub, total_by_cub(NULL, NULL, n, NULL, 0),
                      total_by_cub(w->total, w->values, n, d_scratch, scratch_bytes));
