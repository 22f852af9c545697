/* What an atomic costs depends on how many threads want the same address. */
#include "cuda_check.h"
#include "harness/census_work.h"

void *bench_prepare(bench *b)
{
    census_work *w = census_prepare(b, bench_size(b), MAX_LAYER_COUNT);
    float *y = w->inputs;
    for (int i = 0; i < w->n; i++)
        y[i] = bench_uniform(i, 0, MAX_LAYER_COUNT);
    count_layers_on_cpu(w->want, MAX_LAYER_COUNT, y, w->n);
    return w;
}

static void run_on_cpu(bench *b, void *work)
{
    const census_work *w = work;
    count_layers_on_cpu(w->results, MAX_LAYER_COUNT, w->given, bench_size(b));
}

static void run_on_gpu(bench *b, void *work)
{
    const census_work *w = work;
    count_layers(w->results, MAX_LAYER_COUNT, w->given, bench_size(b));
}

static void open_grounded(bench *b, void *work)
{
    census_work *w = work;
    open_on_device(b, w);
    CUDA_CHECK(cudaMemset(w->given, 0, w->n * sizeof(float)));
}

static void check_grounded(bench *b, void *work)
{
    const census_work *w = work;
    const int want[MAX_LAYER_COUNT] = {w->n};
    bench_match_words(b, "the counts", bench_download(b, w->results, sizeof want), want,
                      MAX_LAYER_COUNT);
}

BENCH_ENTRY(c) = {open_on_host, .run = run_on_cpu, check_on_host};
BENCH_ENTRY(on_gpu) = {open_on_device, .run = run_on_gpu, check_on_device};
BENCH_ENTRY(grounded) = {open_grounded, .run = run_on_gpu, check_grounded};
