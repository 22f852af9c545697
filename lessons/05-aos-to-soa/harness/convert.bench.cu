/* The benchmarks `split` and `join`. Each reads one layout, and must produce the other. */
#include <string.h>

#include "bench_particles.h"
#include "bench_versions.h"
#include "cuda_check.h"

enum { FIELD_COUNT = sizeof(Particle) / sizeof(float), BLOCK_SIZE = 256 };
static const char *const FIELD_NAMES[] = {"x", "y", "z", "radius", "velocity", "mass", "heat"};

/* The particles in both layouts, all on the host or all on the device. */
struct Layouts {
    Particle *particles;
    float *fields[FIELD_COUNT];

    ParticleArrays arrays() const
    {
        return {fields[0], fields[1], fields[2], fields[3], fields[4], fields[5], fields[6]};
    }
};

struct Conversion {
    int n;
    bool splits;
    Layouts given, d_given;
    Layouts made; // By the present version, in the one layout that it writes.
};

void *bench_prepare(bench *b)
{
    Conversion *w = (Conversion *)bench_host(b, sizeof *w);
    w->n = bench_size(b);
    w->splits = strcmp(bench_name(b), "split") == 0;
    w->given.particles = make_particles(b);
    for (float *&field : w->given.fields)
        field = (float *)bench_host(b, w->n * sizeof(float));
    split_on_cpu(w->given.arrays(), w->given.particles, w->n);

    w->d_given.particles = (Particle *)bench_upload(b, w->given.particles, w->n * sizeof(Particle));
    for (int f = 0; f < FIELD_COUNT; f++)
        w->d_given.fields[f] = (float *)bench_upload(b, w->given.fields[f], w->n * sizeof(float));
    bench_set_bytes(b, 2.0 * w->n * sizeof(Particle));
    return w;
}

template <void *allocate(bench *, size_t)> static void open_result(bench *b, void *work)
{
    Conversion *w = (Conversion *)work;
    if (w->splits)
        for (float *&field : w->made.fields)
            field = (float *)allocate(b, w->n * sizeof(float));
    else
        w->made.particles = (Particle *)allocate(b, w->n * sizeof(Particle));
}

typedef void Split(ParticleArrays, const Particle *, int);
typedef void Join(Particle *, ParticleArrays, int);

static void convert(const Conversion *w, const Layouts &from, Split *split, Join *join)
{
    if (w->splits)
        split(w->made.arrays(), from.particles, w->n);
    else
        join(w->made.particles, from.arrays(), w->n);
}

static void run_on_cpu(bench *, void *work)
{
    Conversion *w = (Conversion *)work;
    convert(w, w->given, split_on_cpu, join_on_cpu);
}

template <Split split, Join join> static void run_on_gpu(bench *, void *work)
{
    Conversion *w = (Conversion *)work;
    convert(w, w->d_given, split, join);
}

typedef bool Match(bench *, const char *name, const void *got, const void *want, size_t count);

static void check(bench *b, const Conversion *w, const Layouts &want, Match *match)
{
    if (w->splits)
        for (int f = 0; f < FIELD_COUNT; f++)
            match(b, FIELD_NAMES[f], w->made.fields[f], want.fields[f], w->n);
    else
        match(b, "particles, as floats", w->made.particles, want.particles,
              (size_t)w->n * FIELD_COUNT);
}

static void check_on_cpu(bench *b, void *work)
{
    Conversion *w = (Conversion *)work;
    check(b, w, w->given, bench_match_words);
}

static __global__ void find_difference(int *differs, const int *got, const int *want, size_t count)
{
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count && got[i] != want[i])
        *differs = 1;
}

/* Fetching gigabytes would take longer than the benchmark, so that is left until it is known that
 * there is a difference to describe. */
static bool match_on_device(bench *b, const char *name, const void *d_got, const void *d_want,
                            size_t count)
{
    int no = 0;
    int *d_differs = (int *)bench_upload(b, &no, sizeof no);
    find_difference<<<(count - 1) / BLOCK_SIZE + 1, BLOCK_SIZE>>>(d_differs, (const int *)d_got,
                                                                  (const int *)d_want, count);
    CUDA_CHECK(cudaGetLastError());
    if (!*(const int *)bench_download(b, d_differs, sizeof no))
        return true;
    return bench_match_words(b, name, bench_download(b, d_got, count * sizeof(int)),
                             bench_download(b, d_want, count * sizeof(int)), count);
}

static void check_on_gpu(bench *b, void *work)
{
    Conversion *w = (Conversion *)work;
    check(b, w, w->d_given, match_on_device);
}

template <Split split, Join join> static constexpr bench_entry on_gpu()
{
    return {open_result<bench_output>, NULL, run_on_gpu<split, join>, check_on_gpu, NULL, false};
}

BENCH_ENTRY(on_cpu) = {open_result<bench_host>, NULL, run_on_cpu, check_on_cpu, NULL, false};
BENCH_ENTRY(plain) = on_gpu<split_particles, join_particles>();
BENCH_ENTRY(tuned) = on_gpu<split_fast, join_fast>();
BENCH_ENTRY(thrust) = on_gpu<split_with_thrust, join_with_thrust>();
