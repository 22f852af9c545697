/* One sum, by atomics, by a tree, by shuffles and by CUB. */
#include "harness/census_work.h"
#include "harness/cub_peers.h"

void *bench_prepare(bench *b)
{
    census_work *w = census_prepare(b, bench_size(b), 1);
    // A float that is added to millions of times loses most of each addend. With these velocities
    // every partial sum is a multiple of 0.5 below 2^23, so it is exact in any order.
    float *velocity = w->inputs;
    for (int i = 0; i < w->n; i++)
        velocity[i] = (float)(bench_random(i) % 5 == 0) - (float)(bench_random(i) % 5 == 1);
    *(float *)w->want = total_energy_on_cpu(velocity, w->n);
    w->tolerance = 1e-9;
    return w;
}

static void run_on_cpu(bench *b, void *work)
{
    const census_work *w = work;
    *(float *)w->results = total_energy_on_cpu(w->given, bench_size(b));
}

static void run_on_gpu(bench *b, void *work)
{
    const census_work *w = work;
    total_energy(w->results, w->given, bench_size(b));
}

static void open_cub(bench *b, void *work)
{
    census_work *w = work;
    open_on_device(b, w);
    w->scratch_bytes = total_energy_by_cub(NULL, 0, w->results, w->given, w->n);
    w->d_scratch = bench_device(b, w->scratch_bytes);
}

static void run_cub(bench *b, void *work)
{
    const census_work *w = work;
    total_energy_by_cub(w->d_scratch, w->scratch_bytes, w->results, w->given, bench_size(b));
}

BENCH_ENTRY(c) = {open_on_host, .run = run_on_cpu, check_on_host};
BENCH_ENTRY(on_gpu) = {open_on_device, .run = run_on_gpu, check_on_device};
BENCH_ENTRY(cub) = {open_cub, .run = run_cub, check_on_device};
