/* The benchmark `transpose`: a matrix that is about twice as wide as it is high. */
#include <math.h>

#include "bench/bench.h"
#include "fast.h"

typedef struct {
    int rows, columns;
    float *matrix, *turned;
} bench_work;

BENCH_PREPARE()
{
    w->rows = (int)ceil(sqrt(n / 2.0));
    w->columns = n / w->rows;
    bench_describe(b, "%d x %d floats", w->rows, w->columns);
    int count = w->rows * w->columns;
    BENCH_ARRAY(b, BENCH_INPUT, w->matrix, count);
    BENCH_ARRAY(b, BENCH_OUTPUT, w->turned, count);
    for (int i = 0; i < count; i++)
        w->matrix[i] = bench_uniform(i, 0, 1);
    transpose_on_cpu(bench_expect(b, w->turned, 0), w->matrix, w->rows, w->columns);
    bench_set_bytes(b, 8.0 * count);
}

BENCH_VERSION(own, transpose_fast(w->turned, w->matrix, w->rows, w->columns));
