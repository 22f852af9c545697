/* Shows on the terminal how far a long launch has come. */
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "base/alloc.h"
#include "sim/attributes.h"
#include "sim/checks/checks.h"

enum { STRETCHES_BETWEEN_LOOKS = 4096, FIRST_DELAY_MS = 1000, DELAY_MS = 200 };

/* The program may have left the cursor in the middle of a line of its own. So the words stand to
 * the right of the cursor, which does not move, and they do not wrap. */
#define ERASE "\033[K"
#define DRAW(words) "\0337\033[?7l" ERASE words "\033[?7h\0338"

typedef struct {
    const block **blocks; // By block::number.
    size_t block_count;
    uint64_t started_count, stretch_count;
    int64_t start_ms, due_ms;
    bool is_shown;
    _Atomic uint64_t tried_count; // Blocks that the workers of a trial have finished.
    atomic_flag is_drawing;
} progress;

typedef struct {
    progress *whole;
    uint64_t stretch_count, started_count, told_count;
} progress_part;

static int64_t now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void erase(progress *p)
{
    if (p->is_shown)
        dprintf(STDERR_FILENO, ERASE);
    p->is_shown = false;
}

static void at_launch_begin(void *state, UNUSED const launch *l)
{
    *(progress *)state = (progress){.start_ms = now_ms(), .due_ms = FIRST_DELAY_MS};
}

static void at_block_begin(void *state, const block *b)
{
    progress *p = state;
    p->started_count++;
    if (b->number == p->block_count)
        *ARRAY_PUSH(p->blocks, p->block_count) = b;
}

static void draw_if_due(progress *p, const launch *l, uint64_t done_count)
{
    int64_t elapsed_ms = now_ms() - p->start_ms;
    if (elapsed_ms < p->due_ms)
        return;
    p->due_ms = elapsed_ms + DELAY_MS;
    p->is_shown = isatty(STDERR_FILENO); // The program may have redirected it.
    if (p->is_shown)
        dprintf(STDERR_FILENO, DRAW("%.40s: %lu of %lu blocks done, %ld s"),
                l->request.kernel->name, done_count, l->block_count, elapsed_ms / 1000);
}

static void at_stretch(void *state, const stretch *s)
{
    progress *p = state;
    if (++p->stretch_count % STRETCHES_BETWEEN_LOOKS)
        return;
    uint64_t done_count = p->started_count;
    for (size_t i = 0; i < p->block_count; i++)
        done_count -= p->blocks[i]->live_warps != 0;
    draw_if_due(p, s->warp->block->launch, done_count);
}

static void split(void *part, void *whole)
{
    *(progress_part *)part = (progress_part){.whole = whole, .told_count = 1};
}

static void at_parts_block(void *state, UNUSED const block *b)
{
    ((progress_part *)state)->started_count++;
}

static void at_parts_stretch(void *state, const stretch *s)
{
    progress_part *own = state;
    if (++own->stretch_count % STRETCHES_BETWEEN_LOOKS)
        return;
    uint64_t new_count = own->started_count - own->told_count;
    uint64_t done_count = atomic_fetch_add(&own->whole->tried_count, new_count) + new_count;
    own->told_count = own->started_count;
    if (atomic_flag_test_and_set(&own->whole->is_drawing))
        return;
    draw_if_due(own->whole, s->warp->block->launch, done_count);
    atomic_flag_clear(&own->whole->is_drawing);
}

static const observer progress_of_worker = {
    .block_begin = at_parts_block, .ran = at_parts_stretch, .state_bytes = sizeof(progress_part)};

/* The host may print while the kernel waits for it. */
static void at_parking(void *state, UNUSED bool is_parked)
{
    erase(state);
}

static void at_fault(void *state, UNUSED const fault *x)
{
    erase(state);
}

static void at_launch_end(void *state, UNUSED const launch *l)
{
    progress *p = state;
    erase(p);
    free(p->blocks);
}

const observer progress_line = {
    .launch_begin = at_launch_begin,
    .block_begin = at_block_begin,
    .ran = at_stretch,
    .parking = at_parking,
    .fault = at_fault,
    .launch_end = at_launch_end,
    .state_bytes = sizeof(progress),
    .part = &progress_of_worker,
    .split = split,
};
