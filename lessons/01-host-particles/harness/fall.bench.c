/* What a list costs, even on the CPU: the same update, on an array and on nodes. */
#include "particles.h"

#include "bench/falling.h"

void *bench_prepare(bench *b)
{
    fall_work *w = fall_prepare(b);
    fall_one_second(w->want, w->n);
    return w;
}

static void run_original(bench *b, void *work)
{
    (void)b;
    fall_work *w = work;
    fall_one_second(w->particles, w->n);
}

static void run_array(bench *b, void *work)
{
    (void)b;
    fall_work *w = work;
    fall(w->particles, w->n, 1000);
}

/* After a long life of insertions and removals, a list's order is unrelated to its addresses. */
static void open_list(bench *b, void *work)
{
    fall_work *w = work;
    Node *nodes = bench_host(b, w->n * sizeof *nodes);
    int *places = bench_host(b, w->n * sizeof *places);
    for (int i = 0; i < w->n; i++) {
        int other = (int)(bench_random(i) % (i + 1U));
        places[i] = places[other];
        places[other] = i;
    }
    for (int i = 0; i < w->n; i++)
        nodes[places[i]] = (Node){w->before[i], i + 1 < w->n ? &nodes[places[i + 1]] : NULL};
    w->own = &nodes[places[0]];
    w->particles = bench_host(b, w->size_bytes);
}

static void run_list(bench *b, void *work)
{
    (void)b;
    const fall_work *w = work;
    for (Node *node = w->own; node; node = node->next)
        node->particle.y -= node->particle.velocity;
}

static void run_converted(bench *b, void *work)
{
    (void)b;
    fall_work *w = work;
    list_to_array(w->own, w->particles);
    fall(w->particles, w->n, 1000);
    array_to_list(w->particles, w->own);
}

static void check_list(bench *b, void *work)
{
    const fall_work *w = work;
    Particle *got = bench_host(b, w->size_bytes), *next = got;
    for (const Node *node = w->own; node; node = node->next)
        *next++ = node->particle;
    fall_match(b, w, got);
}

BENCH_ENTRY(c) = {fall_open_on_host, .run = run_original, fall_check_on_host, .accumulates = true};
BENCH_ENTRY(array) = {fall_open_on_host, .run = run_array, fall_check_on_host, .accumulates = true};
BENCH_ENTRY(list) = {open_list, .run = run_list, check_list, .accumulates = true};
BENCH_ENTRY(converted) = {open_list, .run = run_converted, check_list, .accumulates = true};
