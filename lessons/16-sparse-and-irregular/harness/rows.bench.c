/* A product by a matrix whose rows have from none to twice the mean of entries. Their columns are
 * near the diagonal, as those of a well-numbered mesh are. */
#include <limits.h>
#include <string.h>

#include "bench/bench.h"
#include "warp-rows.h"

enum { BAND = 1024 };

typedef struct {
    int row_count, entry_count;
    int *starts, *columns;
    float *values, *x, *y;
} bench_work;

static Matrix matrix_of(const bench_work *w, int entry_count)
{
    return (Matrix){w->row_count, entry_count, w->starts, w->columns, w->values};
}

BENCH_PREPARE()
{
    int mean = strcmp(bench_name(b), "long-rows") == 0 ? 256 : 4;
    w->row_count = (n - 1) / mean + 1;
    BENCH_ARRAY(b, BENCH_INPUT, w->starts, w->row_count + 1);
    BENCH_ARRAY(b, BENCH_INPUT, w->columns, n);
    BENCH_ARRAY(b, BENCH_INPUT, w->values, n);
    BENCH_ARRAY(b, BENCH_INPUT, w->x, w->row_count + BAND);
    BENCH_ARRAY(b, BENCH_OUTPUT, w->y, w->row_count);
    for (int j = 0; j < w->row_count + BAND; j++)
        w->x[j] = bench_uniform(j, -1, 1);

    int e = 0;
    for (int i = 0; i < w->row_count; i++) {
        int length = (int)(bench_random(3ULL * n + i) % (2 * mean + 1));
        // Each entry has a stretch of the band to itself, so a row's columns rise.
        for (int k = 0; k < length && e < n; k++, e++) {
            int stretch = BAND / length;
            w->columns[e] = i + k * stretch + (int)(bench_random(2ULL * n + e) % stretch);
            w->values[e] = bench_uniform((uint64_t)n + e, -1, 1);
        }
        w->starts[i + 1] = e;
    }
    w->entry_count = e;
    multiply_on_cpu(bench_expect(b, w->y, 1e-4), matrix_of(w, e), w->x);
    bench_set_bytes(b, 8.0 * e + 12.0 * w->row_count);
}

BENCH_VERSION(chosen, multiply(w->y, matrix_of(w, w->entry_count), w->x));
/* Our solution uses the count only to choose its kernel. */
BENCH_VERSION(warps, multiply(w->y, matrix_of(w, INT_MAX), w->x));
