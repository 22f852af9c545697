/* A transpose through a tile, with bank conflicts and without. */
#include <math.h>

#include "harness/census_work.h"

/* The film is about twice as wide as it is long. */
static int frame_count_of(const bench *b)
{
    return (int)ceil(sqrt(bench_size(b) / 2.0));
}

static int particle_count_of(const bench *b)
{
    return bench_size(b) / frame_count_of(b);
}

void *bench_prepare(bench *b)
{
    int frame_count = frame_count_of(b), particle_count = particle_count_of(b);
    bench_describe(b, "%d frames of %d heights", frame_count, particle_count);
    int height_count = frame_count * particle_count;
    census_work *w = census_prepare(b, height_count, height_count);
    float *film = w->inputs;
    for (int i = 0; i < w->n; i++)
        film[i] = bench_uniform(i, 0, 100);
    film_to_tracks_on_cpu(w->want, film, particle_count, frame_count);
    return w;
}

static void run_on_cpu(bench *b, void *work)
{
    const census_work *w = work;
    film_to_tracks_on_cpu(w->results, w->given, particle_count_of(b), frame_count_of(b));
}

static void run_on_gpu(bench *b, void *work)
{
    const census_work *w = work;
    film_to_tracks(w->results, w->given, particle_count_of(b), frame_count_of(b));
}

BENCH_ENTRY(c) = {open_on_host, .run = run_on_cpu, check_on_host};
BENCH_ENTRY(on_gpu) = {open_on_device, .run = run_on_gpu, check_on_device};
