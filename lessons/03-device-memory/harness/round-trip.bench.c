/* A round trip to the device, beside the loop that it replaces and the kernel inside it. */
#include <stdlib.h>

#include "harness/kernel_alone.h"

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

static void run_in_place(bench *b, void *work)
{
    fall_round_trip(((fall_work *)work)->particles, bench_size(b), FRAME_MS);
}

static void run_kernel(bench *b, void *work)
{
    fall_on_device(((fall_work *)work)->particles, bench_size(b), FRAME_MS);
}

static void run_into_new_array(bench *b, void *work)
{
    fall_work *w = work;
    w->own = fall_on_gpu(w->before, bench_size(b), FRAME_MS);
}

static void check_new_array(bench *b, void *work)
{
    fall_match(b, work, ((fall_work *)work)->own);
}

static void free_new_array(bench *b, void *work)
{
    (void)b;
    fall_work *w = work;
    free(w->own);
    w->own = NULL;
}

BENCH_ENTRY(c) = {fall_open_on_host, .run = run_on_cpu, fall_check_on_host, .accumulates = true};
BENCH_ENTRY(in_place) = {fall_open_on_host, .run = run_in_place, fall_check_on_host,
                         .accumulates = true};
BENCH_ENTRY(kernel) = {fall_open_on_device, .run = run_kernel, fall_check_on_device,
                       .accumulates = true};
BENCH_ENTRY(new_array) = {
    .reset = free_new_array, run_into_new_array, check_new_array, free_new_array};
