/* Sums floats by random keys: 8 pushes for each body, or 16384 in the benchmark `crowded`. In
 * `lopsided`, 99 pushes in 100 are on one body. */
#include <float.h>
#include <string.h>

#include "bench/bench.h"
#include "fast_sum.h"
#include "library_sums.h"
#include "sum_bound.h"

typedef struct {
    int body_count, *owners;
    float *forces, *totals;
    exact_total *want;
    float largest;
} bench_work;

BENCH_PREPARE()
{
    int pushes_per_body = strcmp(bench_name(b), "crowded") == 0 ? 16384 : 8;
    unsigned percent_on_one = strcmp(bench_name(b), "lopsided") == 0 ? 99 : 0;
    w->body_count = (n - 1) / pushes_per_body + 1;
    bench_describe(b, "%d floats into %d bodies", n, w->body_count);
    bench_set_bytes(b, 8.0 * n + 4.0 * w->body_count);

    BENCH_ARRAY(b, BENCH_INPUT, w->owners, n);
    BENCH_ARRAY(b, BENCH_INPUT, w->forces, n);
    BENCH_ARRAY(b, BENCH_OUTPUT, w->totals, w->body_count);
    for (int i = 0; i < n; i++) {
        w->owners[i] = (int)(bench_random(3ULL * i) % (unsigned)w->body_count);
        if (bench_random(3ULL * n + i) % 100 < percent_on_one)
            w->owners[i] = w->body_count / 3;
        // A product, so that small forces have low bits to lose.
        w->forces[i] = bench_uniform(3ULL * i + 1, -100, 100) * bench_uniform(3ULL * i + 2, 0, 1);
    }
    w->want = bench_host(b, w->body_count * sizeof *w->want);
    w->largest = add_exactly(w->want, w->owners, w->forces, n);
}

/* Each of k additions of floats rounds a sum of at most k * largest. */
static double error_of_floats(const exact_total *want, float largest)
{
    return (double)want->push_count * want->push_count * largest * FLT_EPSILON / 2;
}

/* The figure is not shown for a version that has failed. */
static void check_totals(bench *b, const bench_work *w, double (*bound)(const exact_total *, float))
{
    double worst_error = 0;
    for (int body = 0; body < w->body_count; body++) {
        const exact_total *want = &w->want[body];
        float got = w->totals[body];
        if (!is_within(got, want, bound(want, w->largest)))
            bench_fail(b, "totals[%d] should be %.9g, but is %.9g", body, (double)want->sum, got);
        worst_error = fmax(worst_error, fabs((double)(got - want->sum)));
    }
    bench_set_figure(b, "worst_error", worst_error);
}

BENCH_STEP(check_floats)
{
    check_totals(b, w, error_of_floats);
}

BENCH_STEP(check_repeatable)
{
    check_totals(b, w, allowed_error);
}

#define PUSHES w->totals, w->body_count, w->owners, w->forces, n

BENCH_VERSION(c, sum_floats_on_cpu(PUSHES), .check = check_floats);
BENCH_VERSION(atomics, atomic_sum(PUSHES), .check = check_floats);
BENCH_SCRATCH_VERSION(repeatable, sum_scratch_bytes(w->body_count, n),
                      sum_repeatably(PUSHES, d_scratch), .check = check_repeatable);
BENCH_SCRATCH_VERSION(cub, cub_sum_scratch_bytes(w->body_count, n),
                      cub_sum(PUSHES, d_scratch, scratch_bytes), .check = check_floats);
/* Thrust sorts in place. It is not charged for the copy that every other version does without. */
BENCH_SCRATCH_VERSION(thrust, thrust_sum_scratch_bytes(w->body_count, n),
                      thrust_sum(PUSHES, d_scratch, false), .check = check_floats,
                      .restores_inputs = true);
BENCH_SCRATCH_VERSION(thrust_allocating, thrust_sum_scratch_bytes(w->body_count, n),
                      thrust_sum(PUSHES, d_scratch, true), .check = check_floats,
                      .restores_inputs = true);
