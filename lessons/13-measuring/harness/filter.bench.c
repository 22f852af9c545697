/* A filter from pinned memory to pinned memory. */
#include <string.h>

#include "bench/bench.h"
#include "cuda_check.h"
#include "overlap-copies.h"

typedef struct {
    float *want, *d_samples, *d_levels;
    float *samples, *levels; // Pinned, while a version is open.
} bench_work;

static void make_samples(float *samples, int n)
{
    for (int i = 0; i < n; i++)
        samples[i] = bench_uniform(i, -1, 1);
}

BENCH_PREPARE()
{
    float *samples = bench_host(b, n * sizeof(float));
    make_samples(samples, n);
    w->want = bench_host(b, n * sizeof(float));
    filter_samples_on_cpu(w->want, samples, n);
    w->d_samples = bench_device(b, n * sizeof(float));
    w->d_levels = bench_device(b, n * sizeof(float));
}

BENCH_STEP(pin)
{
    CUDA_CHECK(cudaMallocHost((void **)&w->samples, 2 * sizeof(float) * n));
    w->levels = w->samples + n;
    make_samples(w->samples, n);
    memset(w->levels, 0xff, n * sizeof(float));
    CUDA_CHECK(cudaMemset(w->d_samples, 0xff, n * sizeof(float)));
    CUDA_CHECK(cudaMemset(w->d_levels, 0xff, n * sizeof(float)));
}

BENCH_STEP(check_levels)
{
    bench_match_floats(b, "levels", w->levels, w->want, n, 1e-5);
}

BENCH_STEP(unpin)
{
    CUDA_CHECK(cudaFreeHost(w->samples));
}

BENCH_VERSION(on_gpu, filter_samples(w->levels, w->samples, w->d_levels, w->d_samples, n),
              .open = pin, .check = check_levels, .close = unpin);
