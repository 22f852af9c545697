/* What this lesson's benchmarks share: each turns one array of 4-byte elements into another. */
#pragma once
#include "bench/bench.h"
#include "census.h"

typedef struct {
    int n;                 // Of inputs.
    size_t result_count;   // Of results.
    double tolerance;      // For floats; 0 if the results must be exact.
    void *inputs, *want;   // On the host.
    void *given, *results; // Where the present version wants them.
    void *d_scratch;       // For CUB.
    size_t scratch_bytes;
    int total, wanted_total; // What a scan returns.
} census_work;

static inline census_work *census_prepare(bench *b, int n, size_t result_count)
{
    census_work *w = bench_host(b, sizeof *w);
    *w = (census_work){n, result_count, .inputs = bench_host(b, 4 * (size_t)n),
                       bench_host(b, 4 * result_count)};
    bench_set_bytes(b, 4.0 * (double)(n + result_count));
    return w;
}

static inline void open_on_host(bench *b, void *work)
{
    census_work *w = work;
    w->given = w->inputs;
    w->results = bench_host(b, 4 * w->result_count);
}

static inline void open_on_device(bench *b, void *work)
{
    census_work *w = work;
    w->given = bench_upload(b, w->inputs, 4 * (size_t)w->n);
    w->results = bench_output(b, 4 * w->result_count);
}

static inline void match_results(bench *b, const census_work *w, const void *got)
{
    if (w->tolerance > 0)
        bench_match_floats(b, "the results", got, w->want, w->result_count, w->tolerance);
    else
        bench_match_words(b, "the results", got, w->want, w->result_count);
}

static inline void check_on_host(bench *b, void *work)
{
    match_results(b, work, ((census_work *)work)->results);
}

static inline void check_on_device(bench *b, void *work)
{
    const census_work *w = work;
    match_results(b, w, bench_download(b, w->results, 4 * w->result_count));
}
