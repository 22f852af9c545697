/* The lesson's scan, which passes over the data twice, beside CUB's, which passes once. */
#include "harness/census_work.h"
#include "harness/cub_peers.h"

void *bench_prepare(bench *b)
{
    census_work *w = census_prepare(b, bench_size(b), bench_size(b));
    int *counts = w->inputs;
    for (int i = 0; i < w->n; i++)
        counts[i] = (int)(bench_random(i) % 16);
    w->wanted_total = exclusive_scan_on_cpu(w->want, counts, w->n);
    return w;
}

static void run_on_cpu(bench *b, void *work)
{
    const census_work *w = work;
    exclusive_scan_on_cpu(w->results, w->given, bench_size(b));
}

static void run_plain(bench *b, void *work)
{
    census_work *w = work;
    w->total = exclusive_scan(w->results, w->given, bench_size(b));
}

static void check_plain(bench *b, void *work)
{
    const census_work *w = work;
    check_on_device(b, work);
    bench_match_words(b, "the total", &w->total, &w->wanted_total, 1);
}

static void open_cub(bench *b, void *work)
{
    census_work *w = work;
    open_on_device(b, w);
    w->scratch_bytes = exclusive_scan_by_cub(NULL, 0, w->results, w->given, w->n);
    w->d_scratch = bench_device(b, w->scratch_bytes);
}

static void run_cub(bench *b, void *work)
{
    const census_work *w = work;
    exclusive_scan_by_cub(w->d_scratch, w->scratch_bytes, w->results, w->given, bench_size(b));
}

BENCH_ENTRY(c) = {open_on_host, .run = run_on_cpu, check_on_host};
BENCH_ENTRY(plain) = {open_on_device, .run = run_plain, check_plain};
BENCH_ENTRY(cub) = {open_cub, .run = run_cub, check_on_device};
