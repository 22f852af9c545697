/* Stands in for the race check during a trial, which it abandons unless there is plainly nothing to
 * report. The executor claims global memory, and this does the same for shared memory. */
#include "sim/checks/races/screen.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/alloc.h"
#include "sim/checks/findings.h"
#include "sim/checks/races/flags.h"
#include "sim/exec/claim.h"

/* An era has a range of numbers for each warp, after one that holds its own number. */
enum {
    MAX_WARPS = CARD_THREADS_PER_BLOCK / WARP_SIZE,
    MEETING_RANGE = WARP_SIZE * CLAIM_STEP,
    WARP_RANGE = 1024 * MEETING_RANGE,
    ERA_RANGE = (1 + MAX_WARPS) * WARP_RANGE,
    WIDEST_SHIFT = 2,
};

typedef struct {
    uint32_t *claims;
    size_t claim_count;
    unsigned shift; // The logarithm of the bytes that each is for.
    uint32_t era;
    bool has_claimed, has_changed; // In this era.
    // Where nothing seems to be written, a read claims all of shared memory at once.
    bool has_read_freely;
    struct {
        uint32_t met; // See claimant::met. One of an earlier era means that it has not.
        bool has_claimed;
    } warps[MAX_WARPS];
    bool has_read_past_barriers; // In this block.
} screen;

static void make_claims(screen *s, const launch *l, unsigned shift)
{
    uint32_t *old = s->claims;
    size_t count = (l->shared_bytes >> shift) + 1;
    s->claim_count = count + CLAIM_BATCH;
    s->claims = alloc_zeroed(s->claim_count, sizeof *s->claims);
    for (size_t i = 0; old && i < count; i++)
        s->claims[i] = old[i << shift >> s->shift];
    s->shift = shift;
    free(old);
}

static void begin_launch(void *state, const launch *l)
{
    *(screen *)state = (screen){.era = ERA_RANGE};
    make_claims(state, l, WIDEST_SHIFT);
}

static void end_launch(void *state, UNUSED const launch *l)
{
    free(((screen *)state)->claims);
}

static void begin_era(screen *s)
{
    s->has_changed = s->has_read_freely = false;
    if (!s->has_claimed)
        return;
    s->has_claimed = false;
    s->era += ERA_RANGE;
    if (s->era > UINT32_MAX - 2 * ERA_RANGE) {
        memset(s->claims, 0, s->claim_count * sizeof *s->claims);
        memset(s->warps, 0, sizeof s->warps);
        s->era = ERA_RANGE;
    }
}

static void begin_block(void *state, UNUSED const block *b)
{
    ((screen *)state)->has_read_past_barriers = false;
    begin_era(state);
}

static inline claimant claimant_of(const screen *s, const warp *w)
{
    uint32_t first = s->era + (1 + w->index) * WARP_RANGE, met = MAX(first, s->warps[w->index].met);
    return (claimant){s->era, first, met, met + MEETING_RANGE};
}

/* Such a note is made once for its line. */
static bool is_noted(const site *s)
{
    return s->at.file && finding_at(KIND_SUSPICIOUS, s->at);
}

/* See skipping.h. */
static void at_barrier(void *state, const block *b)
{
    screen *s = state;
    begin_era(s);
    if (!b->has_lost_thread)
        return;
    const warp *waiting = b->warps;
    while (!waiting->is_at_barrier)
        waiting++;
    const site *barrier = waiting->paths->next->site;
    if (s->has_read_past_barriers || !(barrier->is_library || is_noted(barrier)))
        launch_abandon(b->launch);
}

/* A warp that has met more often than its range allows is taken not to have. */
static void at_exchange(void *state, const exchange *x)
{
    screen *s = state;
    const warp *w = x->warp;
    claimant c = claimant_of(s, w);
    if (s->warps[w->index].has_claimed && x->members[lane_first(x->active)] == warp_lanes(w) &&
        c.end < c.first + WARP_RANGE) {
        s->warps[w->index].met = c.end;
        s->warps[w->index].has_claimed = false;
    }
}

static inline __attribute__((always_inline)) bool claim_runs(screen *s, const memory_access *a,
                                                             claim_kind kind)
{
    const claimant c = claimant_of(s, a->warp);
    unsigned shift = s->shift, size_bytes = a->size_bytes;
    unsigned lane_shift = (unsigned)__builtin_ctz(size_bytes) - shift;
    uint32_t *claims = s->claims;
    if (!lane_shift && a->run_starts == 1 && a->active != 1) // The commonest, with no shifts.
        return claim_row(&c, kind, c.met, 0, 0, claims + (a->extent.offset >> shift),
                         lane_count(a->active));
    for (const lane_run *run = a->runs, *end = a->runs_end; run < end; run++) {
        uint32_t *own = claims + (run->offset >> shift), count = run->size_bytes >> shift;
        uint32_t first = c.met + lane_first(run->set) * CLAIM_STEP;
        if (!(run->size_bytes == size_bytes
                  ? claim_together(&c, kind, first, c.met + lane_last(run->set) * CLAIM_STEP, own,
                                   count)
                  : claim_row(&c, kind, first, 0, lane_shift, own, count)))
            return false;
    }
    return true;
}

static __attribute__((noinline)) bool claim_shared(screen *s, const memory_access *a)
{
    // An array need not be aligned as its accesses are.
    unsigned shift = (unsigned)__builtin_ctzl(a->size_bytes | a->extent.offset);
    if (shift < s->shift)
        make_claims(s, a->warp->block->launch, shift);
    s->has_changed |= a->op->kind != OP_LOAD;
    if (s->has_changed && s->has_read_freely)
        return false;
    s->has_claimed = s->warps[a->warp->index].has_claimed = true;
    return a->op->kind == OP_LOAD    ? claim_runs(s, a, CLAIM_READ)
           : a->op->kind == OP_STORE ? claim_runs(s, a, CLAIM_WRITE)
                                     : claim_runs(s, a, CLAIM_UPDATE);
}

/* These have rules or notes of their own. */
static __attribute__((noinline)) void check_rules(const memory_access *a)
{
    const memory_details *m = &a->op->memory;
    if (m->manner == MANNER_COPY || m->operation >= ATOMIC_ARRIVE ||
        reach_of_access(a) != REACH_DEVICE || (m->guards_atomic && !is_noted(a->op->site)))
        launch_abandon(a->warp->block->launch);
}

static void check_access(void *state, const memory_access *a)
{
    screen *s = state;
    const memory_details *m = &a->op->memory;
    if (a->space != SPACE_GLOBAL && a->space != SPACE_SHARED)
        return;
    s->has_read_past_barriers |= m->is_past_barriers;
    if (m->manner | m->strength | m->guards_atomic)
        check_rules(a);
    if (a->space != SPACE_SHARED)
        return;
    if (m->is_undisturbed && !s->has_changed)
        s->has_read_freely = true;
    else if (!claim_shared(s, a))
        launch_abandon(a->warp->block->launch);
}

const observer race_screen = {
    .launch_begin = begin_launch,
    .launch_end = end_launch,
    .block_begin = begin_block,
    .before_access = check_access,
    .barrier = at_barrier,
    .exchange = at_exchange,
    .state_bytes = sizeof(screen),
};
