/* One frame behind the interface of struct-of-arrays, which hides the layout. */
#include "bench_particles.h"
#include "fields.h"

typedef struct {
    int n;
    const Particle *before, *want;
    Particle *particles; // The C original's.
    Swarm *swarm;
} layout;

void *bench_prepare(bench *b)
{
    layout *w = bench_host(b, sizeof *w);
    w->n = bench_size(b);
    w->before = make_particles(b);
    Particle *want = make_particles(b);
    fall_on_cpu(want, w->n, FRAME_MS);
    w->want = want;
    bench_set_bytes(b, (double)w->n * FRAME_BYTES_PER_PARTICLE);
    return w;
}

static void match(bench *b, const layout *w, const Particle *got)
{
    bench_match_floats(b, "particles, as floats", (const float *)got, (const float *)w->want,
                       (size_t)w->n * FIELD_COUNT, HEIGHT_TOLERANCE);
}

static void open_on_cpu(bench *b, void *work)
{
    layout *w = work;
    w->particles = make_particles(b);
}

static void run_on_cpu(bench *b, void *work)
{
    (void)b;
    layout *w = work;
    fall_on_cpu(w->particles, w->n, FRAME_MS);
}

static void check_on_cpu(bench *b, void *work)
{
    layout *w = work;
    match(b, w, w->particles);
}

BENCH_ENTRY(on_cpu) = {
    .open = open_on_cpu, .run = run_on_cpu, .check = check_on_cpu, .accumulates = true};

static void open_swarm(bench *b, void *work)
{
    (void)b;
    layout *w = work;
    w->swarm = swarm_upload(w->before, w->n);
}

static void run_swarm(bench *b, void *work)
{
    (void)b;
    layout *w = work;
    swarm_fall(w->swarm, FRAME_MS);
}

static void check_swarm(bench *b, void *work)
{
    layout *w = work;
    Particle *got = bench_host(b, w->n * sizeof(Particle));
    swarm_download(w->swarm, got);
    match(b, w, got);
}

static void close_swarm(bench *b, void *work)
{
    (void)b;
    layout *w = work;
    swarm_free(w->swarm);
}

BENCH_ENTRY(swarm) = {.open = open_swarm,
                      .run = run_swarm,
                      .check = check_swarm,
                      .close = close_swarm,
                      .accumulates = true};
