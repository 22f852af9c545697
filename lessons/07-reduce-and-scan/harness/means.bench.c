/* A sum within each warp, through shared memory and by shuffles. */
#include "harness/census_work.h"

void *bench_prepare(bench *b)
{
    census_work *w = census_prepare(b, bench_size(b), (bench_size(b) - 1) / CLUSTER_SIZE + 1);
    float *y = w->inputs;
    for (int i = 0; i < w->n; i++)
        y[i] = bench_uniform(i, 0, 100);
    cluster_means_on_cpu(w->want, y, w->n);
    w->tolerance = 1e-5;
    return w;
}

static void run_on_cpu(bench *b, void *work)
{
    const census_work *w = work;
    cluster_means_on_cpu(w->results, w->given, bench_size(b));
}

static void run_on_gpu(bench *b, void *work)
{
    const census_work *w = work;
    cluster_means(w->results, w->given, bench_size(b));
}

BENCH_ENTRY(c) = {open_on_host, .run = run_on_cpu, check_on_host};
BENCH_ENTRY(on_gpu) = {open_on_device, .run = run_on_gpu, check_on_device};
