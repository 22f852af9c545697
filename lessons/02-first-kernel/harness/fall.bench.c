/* The same update, shared out among the GPU's threads in several ways. */
#include "particles.h"

#include "bench/falling.h"

enum { FRAME_MS = 16, BLOCK_COUNT = 2048, BLOCK_SIZE = 128 };

void *bench_prepare(bench *b)
{
    fall_work *w = fall_prepare(b);
    fall_on_cpu(w->want, w->n, FRAME_MS);
    // Memory moves in whole sectors, so all three floats are read and written back.
    bench_set_bytes(b, 2.0 * (double)w->size_bytes);
    return w;
}

static void run_on_cpu(bench *b, void *work)
{
    fall_on_cpu(((fall_work *)work)->particles, bench_size(b), FRAME_MS);
}

static void run_one_thread(bench *b, void *work)
{
    fall_one_block(((fall_work *)work)->particles, bench_size(b), FRAME_MS);
}

static void run_one_block(bench *b, void *work)
{
    fall_fixed_grid(((fall_work *)work)->particles, bench_size(b), FRAME_MS, 1);
}

static void run_fixed_grid(bench *b, void *work)
{
    // At a small size too, each thread has several particles.
    int block_count = bench_size(b) / (8 * BLOCK_SIZE) + 1;
    fall_fixed_grid(((fall_work *)work)->particles, bench_size(b), FRAME_MS,
                    block_count < BLOCK_COUNT ? block_count : BLOCK_COUNT);
}

static void run_thread_each(bench *b, void *work)
{
    fall_any_count(((fall_work *)work)->particles, bench_size(b), FRAME_MS);
}

#define ON_DEVICE(step) \
    fall_open_on_device, .run = (step), fall_check_on_device, .accumulates = true

BENCH_ENTRY(c) = {fall_open_on_host, .run = run_on_cpu, fall_check_on_host, .accumulates = true};
BENCH_ENTRY(one_thread) = {ON_DEVICE(run_one_thread)};
BENCH_ENTRY(one_block) = {ON_DEVICE(run_one_block)};
BENCH_ENTRY(grid_stride) = {ON_DEVICE(run_fixed_grid)};
BENCH_ENTRY(thread_each) = {ON_DEVICE(run_thread_each)};
