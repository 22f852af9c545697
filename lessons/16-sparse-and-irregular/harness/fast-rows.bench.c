/* The benchmarks `even-rows`, with 16 entries in every row, and `skewed-rows`, whose lengths follow
 * a power law. A row's columns rise, and lie around the diagonal, as in a well-numbered mesh. */
#include <math.h>
#include <string.h>

#include "bench/bench.h"
#include "fast-rows.h"
#include "harness/cusparse_peer.h"

enum { EVEN_LENGTH = 16, BAND = 1024 };

typedef struct {
    int entry_count, *starts, *columns;
    float *values, *x, *y;
} bench_work;

#define MATRIX                                              \
    (Matrix)                                                \
    {                                                       \
        n, w->entry_count, w->starts, w->columns, w->values \
    }

static int skewed_length(int row, int n)
{
    double chance = (bench_random(row) + 1.0) / 0x1p32;
    return (int)fmin(4.5 * (pow(chance, -0.8) - 1), n / 4.0);
}

/* Each entry has an equal stretch of the band, which a long row widens, and a random place in it.
 */
static void choose_columns(int *columns, int start, int length, int row, int n)
{
    int band = n < BAND ? n : BAND, gap = length < band ? band / length : 1;
    int first = (int)fmin(fmax(row - gap * length / 2.0, 0), n - gap * length);
    for (int k = 0; k < length; k++)
        columns[start + k] = first + k * gap + (int)(bench_random(start + k) % gap);
}

BENCH_PREPARE()
{
    bool is_skewed = strcmp(bench_name(b), "skewed-rows") == 0;
    BENCH_ARRAY(b, BENCH_INPUT, w->starts, n + 1);
    int longest = 0;
    for (int row = 0; row < n; row++) {
        int length =
            is_skewed && n > EVEN_LENGTH ? skewed_length(row, n) : (int)fmin(EVEN_LENGTH, n);
        w->starts[row + 1] = w->entry_count += length;
        longest = length > longest ? length : longest;
    }
    bench_describe(b, "%d entries in %d rows of up to %d", w->entry_count, n, longest);

    BENCH_ARRAY(b, BENCH_INPUT, w->columns, w->entry_count);
    BENCH_ARRAY(b, BENCH_INPUT, w->values, w->entry_count);
    BENCH_ARRAY(b, BENCH_INPUT, w->x, n);
    BENCH_ARRAY(b, BENCH_OUTPUT, w->y, n);
    for (int row = 0; row < n; row++) {
        int length = w->starts[row + 1] - w->starts[row];
        if (length > 0)
            choose_columns(w->columns, w->starts[row], length, row, n);
        w->x[row] = bench_uniform((1ULL << 32) + row, 0, 1);
    }
    for (int e = 0; e < w->entry_count; e++)
        w->values[e] = bench_uniform((2ULL << 32) + e, 0, 1);
    // The original adds up to a million terms in one float, and is that far off itself.
    multiply_on_cpu(bench_expect(b, w->y, 1e-3), MATRIX, w->x);
    bench_set_bytes(b, 8.0 * w->entry_count + 12.0 * n);
}

BENCH_SCRATCH_VERSION(own, rows_scratch_bytes(n, w->entry_count),
                      multiply_rows(w->y, MATRIX, w->x, d_scratch));

BENCH_STEP(open_cusparse)
{
    cusparse_open(b, w->y, MATRIX, w->x);
}

BENCH_ENTRY(cusparse) = {.open = open_cusparse, .run = cusparse_multiply, .close = cusparse_close};
