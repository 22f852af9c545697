#include "sim/checks/races/causality.h"

#include <string.h>
#include <sys/param.h>

void causality_launch_begin(causality *all, const launch *l, knowledge *known)
{
    knowledge_drop(&all->store, &all->inherited);
    knowledge_add(&all->store, &all->inherited, known);
    knowledge_add(&all->store, &all->inherited, all->of_children);
    all->now++;
    all->first_thread = all->next_thread;
    all->next_thread += (uint32_t)(l->block_count << THREAD_BITS);
}

void causality_forget(causality *all)
{
    knowledge_store_clear(&all->store);
    *all = (causality){.now = all->now};
}

void view_add(knowledge_store *s, view *to, const view *from)
{
    for (size_t part = 0; part < PART_COUNT; part++)
        knowledge_add(s, &to->parts[part], from->parts[part]);
}

void view_drop(knowledge_store *s, view *v)
{
    for (size_t part = 0; part < PART_COUNT; part++)
        knowledge_drop(s, &v->parts[part]);
}

static void drop_parts(knowledge_store *s, warp_causality *w)
{
    for (size_t part = 0; part < PART_COUNT && w->has_parts; part++)
        for (size_t lane = 0; lane < WARP_SIZE; lane++)
            if (w->parts[part][lane])
                knowledge_drop(s, &w->parts[part][lane]);
    w->has_parts = false;
}

void causality_block_begin(block_causality *c, const block *b)
{
    knowledge_store *s = &c->all->store;
    c->block = b;
    c->first_thread = c->all->first_thread + (uint32_t)(b->position << THREAD_BITS);
    c->started = ++c->all->now;
    c->barrier = c->cluster_barrier = c->ticket_time = 0;
    for (warp_causality *w = c->warps; w < c->warps + b->launch->warp_count; w++) {
        drop_parts(s, w);
        w->ticket_time = w->fenced = w->fenced_device = 0;
    }
    if (!s->made_count)
        return;
    view_drop(s, &c->common);
    for (size_t i = 0; i < CARD_BARRIERS; i++)
        view_drop(s, &c->arrived[i]);
    knowledge_drop(s, &c->behind_tickets);
    knowledge_add(s, &c->common.parts[PART_KNOWN], c->all->inherited);
}

/* Neighbouring lanes nearly always hold the same tree. */
static void gather(knowledge_store *s, knowledge **to, knowledge *const *row, lane_mask set)
{
    const knowledge *previous = NULL;
    FOR_EACH_LANE (lane, set)
        if (row[lane] && row[lane] != previous) {
            knowledge_add(s, to, row[lane]);
            previous = row[lane];
        }
}

static void gather_view(knowledge_store *s, view *to, const warp_causality *w, lane_mask set)
{
    for (size_t part = 0; part < PART_COUNT && w->has_parts; part++)
        gather(s, &to->parts[part], w->parts[part], set);
}

void causality_learn(block_causality *c, const warp *w, lane_mask set, unsigned part,
                     knowledge *news)
{
    if (!news)
        return;
    knowledge_store *s = &c->all->store;
    knowledge **row = c->warps[w->index].parts[part], *before = NULL, *after = news;
    c->warps[w->index].has_parts = true;
    FOR_EACH_LANE (lane, set) {
        if (row[lane] == before) {
            knowledge_drop(s, &row[lane]);
            knowledge_add(s, &row[lane], after);
        } else {
            before = row[lane];
            knowledge_add(s, &row[lane], news);
            after = row[lane];
        }
    }
    if (part == PART_KNOWN && w->block->launch->request.nesting.parent)
        knowledge_add(s, &c->all->of_children, news);
}

static void learn_view(block_causality *c, const warp *w, lane_mask set, const view *from)
{
    for (unsigned part = 0; part < PART_COUNT; part++)
        causality_learn(c, w, set, part, from->parts[part]);
}

/* NVIDIA's threadFenceReduction, and much code after it, has no fence behind the ticket. Every
 * thread fences before it, which leaves the block nothing stale to read. */
static bool has_wholly_fenced(const block_causality *c)
{
    for (uint32_t i = 0; i < c->block->launch->warp_count; i++)
        if (c->block->warps[i].alive & ~c->warps[i].fenced_device)
            return false;
    return true;
}

void causality_barrier(block_causality *c)
{
    knowledge_store *s = &c->all->store;
    const launch *l = c->block->launch;
    c->barrier = ++c->all->now;
    if (!l->has_polled && !s->made_count)
        return;
    for (warp_causality *w = c->warps; w < c->warps + l->warp_count; w++) {
        gather_view(s, &c->common, w, ALL_LANES);
        drop_parts(s, w);
        c->ticket_time = MAX(c->ticket_time, w->ticket_time);
    }
    if (c->behind_tickets && has_wholly_fenced(c))
        knowledge_add(s, &c->common.parts[PART_KNOWN], c->behind_tickets);
    knowledge_drop(s, &c->behind_tickets);
}

void causality_cluster_barrier(block_causality *const *blocks, size_t count)
{
    causality *all = blocks[0]->all;
    view met = {0};
    for (size_t i = 0; i < count; i++) {
        causality_barrier(blocks[i]);
        view_add(&all->store, &met, &blocks[i]->common);
        knowledge_add_range(&all->store, &met.parts[PART_KNOWN], blocks[i]->first_thread,
                            THREAD_BITS, all->now);
    }
    for (size_t i = 0; i < count; i++) {
        view_add(&all->store, &blocks[i]->common, &met);
        blocks[i]->cluster_barrier = all->now;
    }
    view_drop(&all->store, &met);
}

static void join_lanes(warp_causality *w, lane_mask group)
{
    uint32_t latest[WARP_SIZE];
    FOR_ALL_LANES (other)
        latest[other] = group & lane_bit[other] ? w->any_synced : 0;
    FOR_EACH_LANE (lane, group)
        FOR_ALL_LANES (other)
            latest[other] = MAX(latest[other], w->pair[lane][other]);
    FOR_EACH_LANE (lane, group)
        memcpy(w->pair[lane], latest, sizeof latest);
}

static void meet(block_causality *c, const warp *w, lane_mask group)
{
    warp_causality *own = &c->warps[w->index];
    own->ticked = own->any_synced = ++c->all->now;
    if (!(warp_lanes(w) & ~group))
        own->all_synced = c->all->now;
    else
        join_lanes(own, group);
    if (!own->has_parts)
        return;
    view met = {0};
    gather_view(&c->all->store, &met, own, group);
    learn_view(c, w, group, &met);
    view_drop(&c->all->store, &met);
}

/* PTX promises order only for __syncwarp, but lanes that have shuffled or voted have met too. One
 * that has ended takes part if the mask names it. */
void causality_exchange(block_causality *c, const exchange *x)
{
    for (lane_mask left = x->active; left; left &= ~x->members[lane_first(left)]) {
        unsigned lane = lane_first(left);
        const path *p = x->paths[lane];
        lane_mask named = (lane_mask)frame_get(p->frame, p->next->in[0], lane);
        meet(c, x->warp, x->members[lane] | (named & ~x->warp->alive));
    }
}

void causality_change_manner(block_causality *c, const memory_access *a)
{
    warp_causality *w = &c->warps[a->warp->index];
    uint8_t manner = a->op->memory.manner < MANNER_WARP_LOAD ? MANNER_OWN : a->op->memory.manner;
    if (manner != w->manner || manner == MANNER_WARP_STORE)
        meet(c, a->warp, ALL_LANES);
    w->manner = manner;
}

knowledge *causality_past(block_causality *c, const warp *w, lane_mask set)
{
    knowledge_store *s = &c->all->store;
    warp_causality *own = &c->warps[w->index];
    uint32_t first = c->first_thread + warp_thread(w, 0), covered = MAX(c->started, c->barrier);
    knowledge *past = NULL;
    own->ticked = ++c->all->now;
    knowledge_add_lanes(s, &past, first, set, own->ticked);
    if (own->all_synced > covered)
        knowledge_add_lanes(s, &past, first, ALL_LANES, covered = own->all_synced);
    FOR_EACH_LANE (other, own->any_synced > covered ? ~set : 0) {
        uint32_t met = 0;
        FOR_EACH_LANE (lane, set)
            met = MAX(met, own->pair[lane][other]);
        if (met > covered)
            knowledge_add_lanes(s, &past, first, lane_bit[other], met);
    }
    if (c->barrier)
        knowledge_add_range(s, &past, c->first_thread, THREAD_BITS, c->barrier);
    gather(s, &past, own->parts[PART_KNOWN], set);
    knowledge_add(s, &past, c->common.parts[PART_KNOWN]);
    return past;
}

static void acquire(block_causality *c, const warp *w, lane_mask active, unsigned part)
{
    knowledge **row = c->warps[w->index].parts[part];
    for (lane_mask left = active; left;) {
        knowledge *seen = row[lane_first(left)];
        lane_mask alike = 0;
        FOR_EACH_LANE (lane, left)
            alike |= row[lane] == seen ? lane_bit[lane] : 0;
        causality_learn(c, w, alike, PART_KNOWN, seen);
        FOR_EACH_LANE (lane, seen ? alike : 0)
            knowledge_drop(&c->all->store, &row[lane]);
        left &= ~alike;
    }
    causality_learn(c, w, active, PART_KNOWN, c->common.parts[part]);
}

/* Lanes that run a fence side by side release together. */
void causality_fence(block_causality *c, const warp *w, const op *fence, lane_mask active)
{
    const launch *l = w->block->launch;
    reach limit = reach_of(l, fence->fence);
    if (fence->fence_acquires)
        FOR_EACH_REACH (each, l, limit)
            acquire(c, w, active, PART_SEEN + each);
    if (!fence->fence_releases)
        return;
    c->warps[w->index].fenced |= active;
    c->warps[w->index].fenced_device |= limit == REACH_DEVICE ? active : 0;
    knowledge *past = causality_past(c, w, active);
    FOR_EACH_REACH (each, l, limit)
        causality_learn(c, w, active, PART_RELEASED + each, past);
    knowledge_drop(&c->all->store, &past);
}

void causality_arrive(block_causality *c, const warp *w, view *to)
{
    knowledge_store *s = &c->all->store;
    knowledge *past = causality_past(c, w, ALL_LANES);
    knowledge_add(s, &to->parts[PART_KNOWN], past);
    knowledge_drop(s, &past);
    gather_view(s, to, &c->warps[w->index], ALL_LANES);
    view_add(s, to, &c->common);
}

void causality_leave(block_causality *c, const warp *w, const view *from)
{
    learn_view(c, w, ALL_LANES, from);
}

launch_point causality_launch_child(block_causality *c, const warp *w, unsigned lane)
{
    const warp_causality *own = &c->warps[w->index];
    launch_point point = {c->first_thread + warp_thread(w, lane),
                          causality_past(c, w, lane_bit[lane]),
                          MAX(c->ticket_time, own->ticket_time)};
    for (unsigned part = PART_SEEN; part < PART_RELEASED; part++) {
        knowledge_add(&c->all->store, &point.known, own->parts[part][lane]);
        knowledge_add(&c->all->store, &point.known, c->common.parts[part]);
    }
    return point;
}

reach causality_distance(const block_causality *c, uint32_t thread)
{
    if ((thread ^ c->first_thread) <= THREAD_MASK)
        return REACH_BLOCK;
    uint32_t position = (thread - c->all->first_thread) >> THREAD_BITS;
    for (uint32_t rank = 0; rank < c->block->launch->cluster_size; rank++)
        if (c->block->cluster[rank]->position == position)
            return REACH_CLUSTER;
    return REACH_DEVICE;
}

static lane_mask unknown_in(const block_causality *c, moment m, uint32_t later, unsigned part)
{
    const warp_causality *w = &c->warps[(later & THREAD_MASK) / WARP_SIZE];
    return m.set & ~knowledge_lanes(w->parts[part][later % WARP_SIZE], m.first_thread, m.time) &
           ~knowledge_lanes(c->common.parts[part], m.first_thread, m.time);
}

lane_mask causality_unordered(const block_causality *c, moment m, uint32_t later)
{
    const warp_causality *w = &c->warps[(later & THREAD_MASK) / WARP_SIZE];
    if ((m.first_thread ^ later) <= THREAD_MASK && m.time < c->barrier)
        return 0;
    if ((m.first_thread ^ later) < WARP_SIZE) {
        m.set &= m.time < w->all_synced ? 0 : ~lane_bit[later % WARP_SIZE];
        FOR_EACH_LANE (lane, m.time < w->any_synced ? m.set : 0)
            m.set &= m.time < w->pair[later % WARP_SIZE][lane] ? ~lane_bit[lane] : ALL_LANES;
    }
    return m.set ? unknown_in(c, m, later, PART_KNOWN) : 0;
}

lane_mask causality_unseen(const block_causality *c, moment m, uint32_t later)
{
    for (unsigned part = PART_SEEN; part < PART_RELEASED && m.set; part++)
        m.set = unknown_in(c, m, later, part);
    return m.set;
}
