/* The benchmark `large-product`: two square matrices, too large for the host to multiply. */
#include <math.h>

#include "bench/bench.h"
#include "fast.h"
#include "harness/cublas_peer.h"

typedef struct {
    int side;
    float *a, *b, *c;
    double *signs, *want; // c times the signs must be a times (b times the signs).
} bench_work;

static double *times_vector(bench *b, const float *matrix, const double *vector, int side)
{
    double *result = bench_host(b, side * sizeof(double));
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column++)
            result[row] += matrix[row * side + column] * vector[column];
    return result;
}

BENCH_PREPARE()
{
    w->side = (int)sqrt(n);
    int count = w->side * w->side;
    bench_describe(b, "%d x %d floats", w->side, w->side);
    BENCH_ARRAY(b, BENCH_INPUT, w->a, count);
    BENCH_ARRAY(b, BENCH_INPUT, w->b, count);
    BENCH_ARRAY(b, BENCH_OUTPUT, w->c, count);
    for (int i = 0; i < count; i++) {
        w->a[i] = bench_uniform(i, -1, 1);
        w->b[i] = bench_uniform(count + i, -1, 1);
    }
    w->signs = bench_host(b, w->side * sizeof(double));
    for (int i = 0; i < w->side; i++)
        w->signs[i] = bench_random(2 * count + i) % 2 ? 1 : -1;
    w->want = times_vector(b, w->a, times_vector(b, w->b, w->signs, w->side), w->side);
}

/* The tolerance is above the rounding of floats, and far below one lost term or that of tf32. */
BENCH_STEP(check_rows)
{
    const double *got = times_vector(b, w->c, w->signs, w->side);
    for (int row = 0; row < w->side; row++)
        if (!(fabs(got[row] - w->want[row]) <= 5e-6 * w->side))
            bench_fail(b, "row %d of c, with random signs, should add up to %.9g, but gives %.9g",
                       row, w->want[row], got[row]);
}

#define ARGUMENTS w->c, w->a, w->b, w->side, w->side, w->side

BENCH_VERSION(own, multiply_fast(ARGUMENTS), .check = check_rows);
BENCH_VERSION(cublas, multiply_with_cublas(ARGUMENTS), .open = cublas_open, .close = cublas_close,
              .check = check_rows);
