/* Keeps, in order, the random words whose top bit is clear. */
#include "bench/bench.h"
#include "cub_select.h"
#include "fast_compact.h"

#define LIMIT 0x80000000U

typedef struct {
    int n, want_count;
    unsigned *words, *d_words, *want;

    // Each version's own.
    unsigned *kept, *d_kept;
    int kept_count, *d_kept_count;
    void *d_scratch;
    size_t scratch_bytes;
} compaction;

void *bench_prepare(bench *b)
{
    compaction *c = bench_host(b, sizeof *c);
    c->n = bench_size(b);
    c->words = bench_host(b, c->n * sizeof(unsigned));
    c->want = bench_host(b, c->n * sizeof(unsigned));
    // Not by the original, which is one of the versions to be checked.
    for (int i = 0; i < c->n; i++) {
        c->words[i] = c->want[c->want_count] = bench_random(i);
        c->want_count += c->words[i] < LIMIT;
    }
    c->d_words = bench_upload(b, c->words, c->n * sizeof(unsigned));
    bench_set_bytes(b, 4.0 * c->n + 4.0 * c->want_count);
    return c;
}

static void check_kept(bench *b, const compaction *c, const unsigned *kept, const int *kept_count)
{
    if (bench_match_words(b, "kept_count", kept_count, &c->want_count, 1))
        bench_match_words(b, "kept", kept, c->want, c->want_count);
}

static void open_on_cpu(bench *b, void *work)
{
    compaction *c = work;
    c->kept = bench_host(b, c->n * sizeof(unsigned));
}

static void run_on_cpu(bench *b, void *work)
{
    (void)b;
    compaction *c = work;
    c->kept_count = keep_below_on_cpu(c->kept, c->words, c->n, LIMIT);
}

static void check_on_cpu(bench *b, void *work)
{
    const compaction *c = work;
    check_kept(b, c, c->kept, &c->kept_count);
}

BENCH_ENTRY(on_cpu) = {.open = open_on_cpu, .run = run_on_cpu, .check = check_on_cpu};

static void open_on_device(bench *b, compaction *c, size_t scratch_bytes)
{
    c->d_kept = bench_output(b, c->n * sizeof(unsigned));
    c->d_kept_count = bench_output(b, sizeof(int));
    c->d_scratch = scratch_bytes ? bench_device(b, scratch_bytes) : NULL;
    c->scratch_bytes = scratch_bytes;
}

static void check_on_device(bench *b, void *work)
{
    const compaction *c = work;
    check_kept(b, c, bench_download(b, c->d_kept, c->want_count * sizeof(unsigned)),
               bench_download(b, c->d_kept_count, sizeof(int)));
}

static void open_own(bench *b, void *work)
{
    compaction *c = work;
    open_on_device(b, c, keep_scratch_bytes(c->n));
}

static void run_own(bench *b, void *work)
{
    (void)b;
    compaction *c = work;
    keep_below(c->d_kept, c->d_kept_count, c->d_words, c->n, LIMIT, c->d_scratch);
}

BENCH_ENTRY(own) = {.open = open_own, .run = run_own, .check = check_on_device};

static void open_cub(bench *b, void *work)
{
    compaction *c = work;
    open_on_device(b, c, cub_keep_below(NULL, NULL, NULL, c->n, LIMIT, NULL, 0));
}

static void run_cub(bench *b, void *work)
{
    (void)b;
    compaction *c = work;
    cub_keep_below(c->d_kept, c->d_kept_count, c->d_words, c->n, LIMIT, c->d_scratch,
                   c->scratch_bytes);
}

BENCH_ENTRY(cub) = {.open = open_cub, .run = run_cub, .check = check_on_device};
