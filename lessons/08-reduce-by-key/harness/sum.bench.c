/* Sums floats by random keys: 8 pushes for each body, or 16384 in the benchmark `crowded`. */
#include <float.h>
#include <string.h>

#include "bench/bench.h"
#include "cuda_check.h"
#include "fast_sum.h"
#include "library_sums.h"
#include "sum_bound.h"

typedef struct {
    int body_count, push_count;
    int *owners, *d_owners;
    float *forces, *d_forces;
    exact_total *want;
    float largest;

    // Each version's own.
    float *totals, *d_totals;
    void *d_scratch;
    size_t scratch_bytes;
    int *d_sorted_owners;
    float *d_sorted_forces;
} sums;

void *bench_prepare(bench *b)
{
    sums *s = bench_host(b, sizeof *s);
    int pushes_per_body = strcmp(bench_name(b), "crowded") == 0 ? 16384 : 8;
    s->push_count = bench_size(b);
    s->body_count = (s->push_count - 1) / pushes_per_body + 1;
    bench_describe(b, "%d floats into %d bodies", s->push_count, s->body_count);
    bench_set_bytes(b, 8.0 * s->push_count + 4.0 * s->body_count);

    s->owners = bench_host(b, s->push_count * sizeof(int));
    s->forces = bench_host(b, s->push_count * sizeof(float));
    for (int i = 0; i < s->push_count; i++) {
        s->owners[i] = (int)(bench_random(3ULL * i) % (unsigned)s->body_count);
        // A product, so that small forces have low bits to lose.
        s->forces[i] = bench_uniform(3ULL * i + 1, -100, 100) * bench_uniform(3ULL * i + 2, 0, 1);
    }
    s->want = bench_host(b, s->body_count * sizeof *s->want);
    s->largest = add_exactly(s->want, s->owners, s->forces, s->push_count);
    s->d_owners = bench_upload(b, s->owners, s->push_count * sizeof(int));
    s->d_forces = bench_upload(b, s->forces, s->push_count * sizeof(float));
    return s;
}

/* Each of k additions of floats rounds a sum of at most k * largest. */
static double error_of_floats(const exact_total *want, float largest)
{
    return (double)want->push_count * want->push_count * largest * FLT_EPSILON / 2;
}

static void check_totals(bench *b, const sums *s, const float *got,
                         double (*bound)(const exact_total *, float))
{
    double worst_error = 0;
    for (int body = 0; body < s->body_count; body++) {
        const exact_total *want = &s->want[body];
        if (!is_within(got[body], want, bound(want, s->largest))) {
            bench_fail(b, "totals[%d] should be %.9g, but is %.9g", body, (double)want->sum,
                       got[body]);
            return;
        }
        worst_error = fmax(worst_error, fabs((double)(got[body] - want->sum)));
    }
    bench_set_figure(b, "worst_error", worst_error);
}

static const float *fetch_totals(bench *b, const sums *s)
{
    return bench_download(b, s->d_totals, s->body_count * sizeof(float));
}

static void check_float_sums(bench *b, void *work)
{
    check_totals(b, work, fetch_totals(b, work), error_of_floats);
}

static void open_on_device(bench *b, sums *s, size_t scratch_bytes)
{
    s->d_totals = bench_output(b, s->body_count * sizeof(float));
    s->d_scratch = scratch_bytes ? bench_device(b, scratch_bytes) : NULL;
    s->scratch_bytes = scratch_bytes;
}

static void open_on_cpu(bench *b, void *work)
{
    sums *s = work;
    s->totals = bench_host(b, s->body_count * sizeof(float));
}

static void run_on_cpu(bench *b, void *work)
{
    (void)b;
    sums *s = work;
    sum_floats_on_cpu(s->totals, s->body_count, s->owners, s->forces, s->push_count);
}

static void check_on_cpu(bench *b, void *work)
{
    const sums *s = work;
    check_totals(b, s, s->totals, error_of_floats);
}

BENCH_ENTRY(on_cpu) = {.open = open_on_cpu, .run = run_on_cpu, .check = check_on_cpu};

static void open_repeatable(bench *b, void *work)
{
    sums *s = work;
    open_on_device(b, s, sum_scratch_bytes(s->body_count, s->push_count));
}

static void run_repeatable(bench *b, void *work)
{
    (void)b;
    sums *s = work;
    sum_repeatably(s->d_totals, s->body_count, s->d_owners, s->d_forces, s->push_count,
                   s->d_scratch);
}

static void check_repeatable(bench *b, void *work)
{
    check_totals(b, work, fetch_totals(b, work), allowed_error);
}

BENCH_ENTRY(repeatable) = {
    .open = open_repeatable, .run = run_repeatable, .check = check_repeatable};

static void open_thrust(bench *b, void *work)
{
    sums *s = work;
    open_on_device(b, s, thrust_sum_scratch_bytes(s->body_count, s->push_count));
    s->d_sorted_owners = bench_device(b, s->push_count * sizeof(int));
    s->d_sorted_forces = bench_device(b, s->push_count * sizeof(float));
}

/* Thrust sorts in place. It is not charged for the copy that every other version does without. */
static void unsort(bench *b, void *work)
{
    (void)b;
    sums *s = work;
    CUDA_CHECK(cudaMemcpy(s->d_sorted_owners, s->d_owners, s->push_count * sizeof(int),
                          cudaMemcpyDeviceToDevice));
    CUDA_CHECK(cudaMemcpy(s->d_sorted_forces, s->d_forces, s->push_count * sizeof(float),
                          cudaMemcpyDeviceToDevice));
}

static void run_thrust(bench *b, void *work)
{
    (void)b;
    sums *s = work;
    thrust_sum(s->d_totals, s->body_count, s->d_sorted_owners, s->d_sorted_forces, s->push_count,
               s->d_scratch);
}

static void run_thrust_allocating(bench *b, void *work)
{
    (void)b;
    sums *s = work;
    thrust_sum_allocating(s->d_totals, s->body_count, s->d_sorted_owners, s->d_sorted_forces,
                          s->push_count, s->d_scratch);
}

BENCH_ENTRY(thrust) = {
    .open = open_thrust, .reset = unsort, .run = run_thrust, .check = check_float_sums};
BENCH_ENTRY(thrust_allocating) = {
    .open = open_thrust, .reset = unsort, .run = run_thrust_allocating, .check = check_float_sums};

static void open_cub(bench *b, void *work)
{
    sums *s = work;
    open_on_device(b, s, cub_sum_scratch_bytes(s->body_count, s->push_count));
}

static void run_cub(bench *b, void *work)
{
    (void)b;
    sums *s = work;
    cub_sum(s->d_totals, s->body_count, s->d_owners, s->d_forces, s->push_count, s->d_scratch,
            s->scratch_bytes);
}

BENCH_ENTRY(cub) = {.open = open_cub, .run = run_cub, .check = check_float_sums};

static void open_atomics(bench *b, void *work)
{
    open_on_device(b, work, 0);
}

static void run_atomics(bench *b, void *work)
{
    (void)b;
    sums *s = work;
    atomic_sum(s->d_totals, s->body_count, s->d_owners, s->d_forces, s->push_count);
}

BENCH_ENTRY(atomics) = {.open = open_atomics, .run = run_atomics, .check = check_float_sums};
