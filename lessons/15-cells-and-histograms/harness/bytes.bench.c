/* The benchmarks `even-bytes` and `skewed-bytes`. In the second, nine bytes in ten are white. */
#include <string.h>

#include "bench/bench.h"
#include "fast-histogram.h"
#include "harness/cub_histogram.h"

typedef struct {
    unsigned char *bytes;
    int *bins;
} bench_work;

BENCH_PREPARE()
{
    unsigned white_tenths = strcmp(bench_name(b), "skewed-bytes") == 0 ? 9 : 0;
    BENCH_ARRAY(b, BENCH_INPUT, w->bytes, n);
    BENCH_ARRAY(b, BENCH_OUTPUT, w->bins, BYTE_VALUES);
    unsigned char *bytes = w->bytes;
    for (int i = 0; i < n; i++) {
        uint32_t bits = bench_random(i);
        bytes[i] = bits >> 24 | (bits % 10 < white_tenths) * 0xff;
    }
    count_bytes_on_cpu(bench_expect(b, w->bins, 0), w->bytes, n);
    bench_set_bytes(b, n);
}

BENCH_VERSION(own, count_bytes(w->bins, w->bytes, n));
BENCH_SCRATCH_VERSION(cub, count_bytes_by_cub(NULL, NULL, n, NULL, 0),
                      count_bytes_by_cub(w->bins, w->bytes, n, d_scratch, scratch_bytes));
