/* One frame of a long run, with the particles kept on the host or on the device. */
#include "cuda_check.h"
#include "harness/copied_frame.h"

#include "bench/falling.h"

enum { FRAME_MS = 16 };

void *bench_prepare(bench *b)
{
    fall_work *w = fall_prepare(b);
    fall_on_cpu(w->want, w->n, FRAME_MS);
    bench_set_bytes(b, 2.0 * (double)w->size_bytes);
    return w;
}

static void run_on_cpu(bench *b, void *work)
{
    fall_on_cpu(((fall_work *)work)->particles, bench_size(b), FRAME_MS);
}

BENCH_ENTRY(c) = {fall_open_on_host, .run = run_on_cpu, fall_check_on_host, .accumulates = true};

static void open_swarm(bench *b, void *work)
{
    fall_work *w = work;
    w->own = swarm_upload(w->before, bench_size(b));
}

static void run_swarm(bench *b, void *work)
{
    (void)b;
    swarm_fall(((fall_work *)work)->own, FRAME_MS);
}

static void check_swarm(bench *b, void *work)
{
    const fall_work *w = work;
    Particle *got = bench_host(b, w->size_bytes);
    swarm_download(w->own, got);
    fall_match(b, w, got);
}

static void close_swarm(bench *b, void *work)
{
    (void)b;
    swarm_free(((fall_work *)work)->own);
}

BENCH_ENTRY(swarm) = {open_swarm, .run = run_swarm, check_swarm, close_swarm, .accumulates = true};

static void open_pageable(bench *b, void *work)
{
    fall_work *w = work;
    fall_open_on_host(b, w);
    w->own = bench_device(b, w->size_bytes);
}

static void run_by_copies(bench *b, void *work)
{
    const fall_work *w = work;
    fall_by_copies(w->particles, w->own, bench_size(b), FRAME_MS);
}

static void pin(bench *b, void *work)
{
    (void)b;
    const fall_work *w = work;
    CUDA_CHECK(cudaHostRegister(w->particles, w->size_bytes, cudaHostRegisterDefault));
}

static void unpin(bench *b, void *work)
{
    (void)b;
    CUDA_CHECK(cudaHostUnregister(((fall_work *)work)->particles));
}

static void open_pinned(bench *b, void *work)
{
    open_pageable(b, work);
    pin(b, work);
}

static void run_with_pinning(bench *b, void *work)
{
    pin(b, work);
    run_by_copies(b, work);
    unpin(b, work);
}

BENCH_ENTRY(pageable) = {open_pageable, .run = run_by_copies, fall_check_on_host,
                         .accumulates = true};
BENCH_ENTRY(pinned) = {open_pinned, .run = run_by_copies, fall_check_on_host, unpin,
                       .accumulates = true};
BENCH_ENTRY(pinning) = {open_pageable, .run = run_with_pinning, fall_check_on_host,
                        .accumulates = true};
