/* The benchmark `scan`: an exclusive scan of small counts. */
#include "bench/bench.h"
#include "fast.h"
#include "harness/fast_peers.h"

typedef struct {
    int *counts, *offsets;
} bench_work;

BENCH_PREPARE()
{
    BENCH_ARRAY(b, BENCH_INPUT, w->counts, n);
    BENCH_ARRAY(b, BENCH_OUTPUT, w->offsets, n);
    for (int i = 0; i < n; i++)
        w->counts[i] = (int)(bench_random(i) % 8);
    scan_on_cpu(bench_expect(b, w->offsets, 0), w->counts, n);
    bench_set_bytes(b, 8.0 * n);
}

BENCH_SCRATCH_VERSION(own, scan_scratch_bytes(n), scan_fast(w->offsets, w->counts, n, d_scratch));
BENCH_SCRATCH_VERSION(cub, scan_by_cub(NULL, NULL, n, NULL, 0),
                      scan_by_cub(w->offsets, w->counts, n, d_scratch, scratch_bytes));
