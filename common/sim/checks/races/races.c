/* The observer that finds two accesses to the same bytes, one of them a write, that nothing puts in
 * order. It hands each event to the part that keeps track of it. */
#include <stdlib.h>
#include <sys/param.h>

#include "sim/checks/checks.h"
#include "sim/checks/races/copies.h"
#include "sim/checks/races/flags.h"
#include "sim/checks/races/history.h"
#include "sim/checks/races/report.h"
#include "sim/checks/races/screen.h"
#include "sim/checks/races/shadow.h"

typedef struct {
    shadow shared; // First, so that release_shadow() serves for a block too.
    copies *copies;
    skipping skipped;
    block_causality causality;
    warp_causality warps[];
} block_state;

typedef struct {
    causality causality;
    flags flags;
    histories lists;
    lineage family;
    race_reports reports;
    uint32_t oldest;        // All earlier accesses to global memory come before all later ones.
    uint64_t arrived_count; // Of blocks, at the grid's barrier.
    bool is_simple;         // See probe::is_simple.
    bool may_write_anywhere;
    const allocation *written[TRACED_ARGUMENTS]; // What the kernel's writing arguments point to.
    size_t written_count;
    side_table buffers, blocks; // Of shadow and of block_state.
} races;

static void release_shadow(void *entry)
{
    shadow_release(entry);
    free(entry);
}

static void release_block(void *entry)
{
    block_state *own = entry;
    copies_destroy(own->copies, &own->causality.all->store);
    release_shadow(entry);
}

static void forget_buffer(void *state, const allocation *a)
{
    side_drop(&((races *)state)->buffers, a->number, release_shadow);
}

static void forget_order(races *r)
{
    flags_clear(&r->flags);
    histories_clear(&r->lists);
    causality_forget(&r->causality);
}

static void destroy(void *state)
{
    races *r = state;
    side_clear(&r->buffers, release_shadow);
    forget_order(r);
    lineage_destroy(&r->family);
}

static void begin_launch(void *state, const launch *l)
{
    races *r = state;
    const launch_request *request = &l->request;
    if (!request->nesting.may_overlap)
        forget_order(r);
    if (r->causality.now > INT32_MAX / 2 && !request->nesting.may_overlap) {
        side_clear(&r->buffers, release_shadow);
        r->causality.now = 0;
    }
    causality_launch_begin(&r->causality, l, lineage_inheritance(&r->family, &request->nesting));
    lineage_begin(&r->family, l, &r->causality);
    r->oldest = r->family.grids[0].started;
    r->arrived_count = 0;
    bool has_family = request->kernel->launches_kernels || request->nesting.may_overlap;
    r->is_simple =
        !has_family && l->cluster_size == 1 && !(request->kernel->habits & HABIT_HANDS_OVER);
    r->may_write_anywhere = has_family || request->kernel->writes_anywhere;
    r->written_count = 0;
    for (uint64_t left = request->kernel->entry->written_arguments; left; left &= left - 1)
        r->written[r->written_count++] =
            launch_argument_buffer(request, (size_t)__builtin_ctzll(left));
}

static void end_launch(void *state, const launch *l)
{
    races *r = state;
    race_reports_finish(&r->reports, l);
    side_clear(&r->blocks, release_block);
}

static void begin_block(void *state, const block *b)
{
    races *r = state;
    block_state *own = side_get(&r->blocks, b->number,
                                sizeof *own + b->launch->warp_count * sizeof(warp_causality));
    copies_destroy(own->copies, &r->causality.store);
    own->copies = NULL;
    own->skipped = (skipping){0};
    own->causality.all = &r->causality;
    own->causality.warps = own->warps;
    causality_block_begin(&own->causality, b);
}

static block_state *state_of(const races *r, const block *b)
{
    return r->blocks.entries[b->number];
}

static use use_of_load(const memory_access *a)
{
    const memory_details *m = &a->op->memory;
    if (m->strength == STRENGTH_PLAIN) {
        bool may_swap = a->warp->block->launch->request.kernel->habits & HABIT_SWAPS;
        return m->seeds_atomic ? USE_GUESS : m->is_tested && may_swap ? USE_LOOK : USE_READ;
    }
    // The old habit of lockstep compares shared data too. A flag there is one word for all lanes.
    size_t last = a->offset[WARP_SIZE - 1 - __builtin_clz(a->active)];
    bool is_data =
        a->space == SPACE_SHARED && (m->is_passed_on || a->offset[lane_first(a->active)] != last);
    bool is_flag = m->is_polled || (m->is_tested && !is_data);
    return is_flag || m->strength == STRENGTH_ATOMIC ? USE_WATCH : USE_VOLATILE_READ;
}

static use use_of(const memory_access *a, const warp_causality *w)
{
    const memory_details *m = &a->op->memory;
    if (a->op->kind == OP_LOAD)
        return use_of_load(a);
    if (m->strength == STRENGTH_PLAIN)
        return USE_WRITE;
    if (m->strength == STRENGTH_VOLATILE)
        return w->fenced & a->active ? USE_FENCED_WRITE : USE_VOLATILE_WRITE;
    if (m->changes_nothing || m->operation == ATOMIC_TEST_PHASE)
        return USE_WATCH;
    return m->operation == ATOMIC_CAS ? USE_SWAP : m->is_ticket ? USE_TICKET : USE_ATOMIC;
}

static void check_races(races *r, const memory_access *a, block_state *own, const block_state *host,
                        shadow *s)
{
    const block_causality *c = &own->causality;
    const warp_causality *w = &own->warps[a->warp->index];
    const memory_details *m = &a->op->memory;
    const launch *l = a->warp->block->launch;
    use how = use_of(a, w);
    bool is_past = m->is_past_barriers && how != USE_WATCH;
    own->skipped.read = is_past ? a->op : own->skipped.read;
    r->reports.has_flags |= use_is(how, TESTS) && m->is_tested;
    if (m->guards_atomic)
        race_note_guard(a);
    uint32_t met = l->cluster_size > 1 ? c->cluster_barrier : own->skipped.last_full;
    uint32_t oldest = a->allocation ? r->oldest : MAX(host->causality.started, met);
    shadow_check(&(probe){
        .access = a,
        .causality = c,
        .skipped = &own->skipped,
        .family = &r->family,
        .lists = &r->lists,
        .reports = &r->reports,
        .shadow = s,
        .first_thread = c->first_thread + warp_thread(a->warp, 0),
        .facts = how << USE_SHIFT | (REACH_DEVICE - reach_of_access(a)) << NARROW_SHIFT |
                 (m->is_polled ? POLLS : 0) | (is_past ? PAST_BARRIERS : 0) |
                 a->op->site->number << SITE_SHIFT,
        .now = r->causality.now,
        .oldest = oldest,
        .barrier = own->skipped.last_full,
        .warp_synced = w->all_synced,
        .warp_ticked = MAX(w->ticked, MAX(c->barrier, oldest)),
        .is_simple = r->is_simple && !own->skipped.barrier,
        .has_narrow_atomics =
            a->allocation ? l->request.kernel->habits & HABIT_NARROW_ATOMICS : l->cluster_size > 1,
    });
}

static bool is_only_read(const races *r, const memory_access *a)
{
    if (a->op->kind != OP_LOAD || !a->allocation || a->allocation->is_variable ||
        r->may_write_anywhere)
        return false;
    for (size_t i = 0; i < r->written_count; i++)
        if (r->written[i] == a->allocation)
            return false;
    const shadow *s = side_find(&r->buffers, a->allocation->number);
    return !s || s->last_change < r->oldest;
}

/* What Thrust and CUB do is their business, but for the shared memory that a user's kernel lends.
 */
static bool is_judged(const memory_access *a)
{
    const site *s = a->op->site;
    return !s->is_library || (s->at.file && a->space == SPACE_SHARED);
}

/* Taken as a flag like any other, the word would also vouch for blocks that have gone on. */
static void use_grid_barrier(races *r, const memory_access *a)
{
    if (a->op->kind == OP_ATOMIC && ++r->arrived_count % a->warp->block->launch->block_count == 0)
        r->oldest = ++r->causality.now;
}

static void check_access(void *state, const memory_access *a)
{
    races *r = state;
    const memory_details *m = &a->op->memory;
    if ((a->space != SPACE_GLOBAL && a->space != SPACE_SHARED) || m->space == SPACE_CONST)
        return;
    if (a->allocation && a->allocation == a->warp->block->launch->grid_barrier) {
        use_grid_barrier(r, a);
        return;
    }
    block_state *own = state_of(r, a->warp->block), *host = own;
    if (m->manner | own->warps[a->warp->index].manner)
        causality_change_manner(&own->causality, a);
    if (is_only_read(r, a))
        return;
    if (!a->allocation && a->memory != &a->warp->block->shared) // It is elsewhere in the cluster.
        host = state_of(r, (const block *)((const char *)a->memory - offsetof(block, shared)));
    else if (!a->allocation && m->operation < ATOMIC_ARRIVE &&
             (own->copies || m->manner == MANNER_COPY))
        copies_access(&own->copies, &own->causality, a);
    shadow *s =
        a->allocation ? side_get(&r->buffers, a->allocation->number, sizeof *s) : &host->shared;
    if (is_judged(a))
        check_races(r, a, own, host, s);
    bool is_strong = m->strength != STRENGTH_PLAIN, writes = a->op->kind != OP_LOAD;
    s->last_signal = is_strong && writes ? r->causality.now : s->last_signal;
    if (m->operation >= ATOMIC_ARRIVE)
        copies_use_barrier(&host->copies, &own->causality, a);
    else if (is_strong || (writes && s->last_signal >= r->oldest))
        flags_access(&r->flags, &own->causality, &host->causality, a);
    if (m->is_ticket && a->allocation)
        own->warps[a->warp->index].ticket_time = r->causality.now;
}

static void at_fence(void *state, const warp *w, const op *o, lane_mask active)
{
    causality_fence(&state_of(state, w->block)->causality, w, o, active);
}

static void at_copy_group(void *state, const warp *w, const op *o, lane_mask active)
{
    block_state *own = state_of(state, w->block);
    copies_group(&own->copies, &own->causality, w, o, active);
}

static void at_barrier(void *state, const block *b)
{
    block_state *own = state_of(state, b);
    skipping_check(&own->skipped, b);
    causality_barrier(&own->causality);
    if (!own->skipped.barrier)
        own->skipped.last_full = own->causality.barrier;
}

static void at_arrival(void *state, const warp *w, uint32_t number)
{
    block_causality *c = &state_of(state, w->block)->causality;
    causality_arrive(c, w, &c->arrived[number]);
}

static void at_named_barrier(void *state, const block *b, uint32_t number, uint32_t waiting)
{
    block_causality *c = &state_of(state, b)->causality;
    FOR_EACH_LANE (index, waiting)
        causality_arrive(c, &b->warps[index], &c->arrived[number]);
    FOR_EACH_LANE (index, waiting)
        causality_leave(c, &b->warps[index], &c->arrived[number]);
    view_drop(&c->all->store, &c->arrived[number]);
}

static void at_cluster_barrier(void *state, const block *b)
{
    block_causality *blocks[CARD_CLUSTER_BLOCKS_OPTED_IN] = {&state_of(state, b)->causality};
    if (b->rank)
        return;
    for (uint32_t rank = 1; rank < b->launch->cluster_size; rank++)
        blocks[rank] = &state_of(state, b->cluster[rank])->causality;
    causality_cluster_barrier(blocks, b->launch->cluster_size);
}

static void at_child_launch(void *state, const warp *w, unsigned lane, const nesting *child)
{
    races *r = state;
    lineage_note_launch(&r->family, child,
                        causality_launch_child(&state_of(r, w->block)->causality, w, lane));
}

static void at_exchange(void *state, const exchange *x)
{
    causality_exchange(&state_of(state, x->warp->block)->causality, x);
}

const observer race_check = {
    .launch_begin = begin_launch,
    .launch_end = end_launch,
    .block_begin = begin_block,
    .before_access = check_access,
    .fence = at_fence,
    .copy_group = at_copy_group,
    .barrier = at_barrier,
    .named_barrier = at_named_barrier,
    .arrival = at_arrival,
    .cluster_barrier = at_cluster_barrier,
    .child_launch = at_child_launch,
    .exchange = at_exchange,
    .freeing = forget_buffer,
    .destroy = destroy,
    .state_bytes = sizeof(races),
    .part = &race_screen,
};
