/* One frame of falling, from the C original to a float4 for each thread. */
#include "bench_particles.h"
#include "bench_versions.h"

typedef struct {
    int n;
    size_t array_bytes;
    float *y, *velocity, *want;

    // The present version's.
    float *d_y, *d_velocity;
    Particle *particles, *d_particles;
} update;

void *bench_prepare(bench *b)
{
    update *w = bench_host(b, sizeof *w);
    w->n = bench_size(b);
    w->array_bytes = w->n * sizeof(float);
    w->y = bench_host(b, w->array_bytes);
    w->velocity = bench_host(b, w->array_bytes);
    w->want = bench_host(b, w->array_bytes);
    for (int i = 0; i < w->n; i++) {
        Particle p = {.y = particle_number(i).y, .velocity = particle_number(i).velocity};
        w->y[i] = p.y;
        w->velocity[i] = p.velocity;
        fall_on_cpu(&p, 1, FRAME_MS);
        w->want[i] = p.y;
    }
    bench_set_bytes(b, (double)w->n * FRAME_BYTES_PER_PARTICLE);
    return w;
}

static void open_on_cpu(bench *b, void *work)
{
    update *w = work;
    w->particles = bench_host(b, w->n * sizeof(Particle));
    for (int i = 0; i < w->n; i++)
        w->particles[i] = (Particle){.y = w->y[i], .velocity = w->velocity[i]};
}

static void run_on_cpu(bench *b, void *work)
{
    (void)b;
    update *w = work;
    fall_on_cpu(w->particles, w->n, FRAME_MS);
}

static void check_on_cpu(bench *b, void *work)
{
    update *w = work;
    float *got = bench_host(b, w->array_bytes);
    for (int i = 0; i < w->n; i++)
        got[i] = w->particles[i].y;
    bench_match_floats(b, "y", got, w->want, w->n, HEIGHT_TOLERANCE);
}

BENCH_ENTRY(on_cpu) = {
    .open = open_on_cpu, .run = run_on_cpu, .check = check_on_cpu, .accumulates = true};

static void open_arrays(bench *b, void *work)
{
    update *w = work;
    w->d_y = bench_upload(b, w->y, w->array_bytes);
    w->d_velocity = bench_upload(b, w->velocity, w->array_bytes);
}

static void check_arrays(bench *b, void *work)
{
    update *w = work;
    bench_match_floats(b, "y", bench_download(b, w->d_y, w->array_bytes), w->want, w->n,
                       HEIGHT_TOLERANCE);
}

/* Defines the entry `name`, which times `fall` on the two arrays. */
#define ENTRY_ON_ARRAYS(name, fall)                  \
    static void run_##name(bench *b, void *work)     \
    {                                                \
        (void)b;                                     \
        update *w = work;                            \
        fall(w->d_y, w->d_velocity, w->n, FRAME_MS); \
    }                                                \
    BENCH_ENTRY(name) = {                            \
        .open = open_arrays, .run = run_##name, .check = check_arrays, .accumulates = true}

ENTRY_ON_ARRAYS(fast, fall_fast);
ENTRY_ON_ARRAYS(larger_blocks, fall_in_larger_blocks);
ENTRY_ON_ARRAYS(batched, fall_in_batches);
ENTRY_ON_ARRAYS(thrust, fall_with_thrust);

static void open_structs(bench *b, void *work)
{
    update *w = work;
    open_arrays(b, work);
    w->d_particles = bench_device(b, w->n * sizeof(Particle));
    structs_fill(w->d_particles, w->d_y, w->d_velocity, w->n);
}

static void run_structs(bench *b, void *work)
{
    (void)b;
    update *w = work;
    fall_as_structs(w->d_particles, w->n, FRAME_MS);
}

static void check_structs(bench *b, void *work)
{
    update *w = work;
    structs_get_heights(w->d_y, w->d_particles, w->n);
    check_arrays(b, work);
}

BENCH_ENTRY(aos) = {
    .open = open_structs, .run = run_structs, .check = check_structs, .accumulates = true};
