/* Counts the instructions that run, and keeps each warp's clock. */
#include "sim/timing/tally.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/alloc.h"
#include "sim/report/settings.h"

enum {
    MOST_BLOCK_TIMES = 1 << 20,
    MOST_TOUCHES = 1 << 21,
    LEAST_TOUCHES_OF_BLOCK = 64,
    SAMPLED_BLOCKS = 8
};

touch *touches_add(touch_list *list, size_t count)
{
    list->count += count;
    if (list->count >= list->capacity) {
        list->capacity = 2 * list->count + 1;
        list->items = alloc_resize(list->items, list->capacity, sizeof *list->items);
    }
    return list->items + list->count - count;
}

timed_function *tally_switch(tally *t, const function *f)
{
    if (t->is_part)
        return tally_switch_part(t, f);
    timed_function *found = t->current = store_function(t->store, f, t->kernel);
    if (!found->tallies) {
        found->tallies = alloc_zeroed(found->lowered.count + 2, sizeof *found->tallies);
        *ARRAY_PUSH(t->functions, t->function_count) = found;
    }
    return found;
}

void tally_begin(tally *t, const launch *l, uint64_t resident_blocks)
{
    t->kernel = tally_switch(t, l->request.kernel->entry);
    t->processor_count = (uint64_t)sim_settings.card.processors;
    t->resident_blocks = resident_blocks;
    // An odd one meets every column of a grid.
    t->sample_stride = MIN(l->block_count / SAMPLED_BLOCKS, t->processor_count / 2) | 1;
    t->touch_limit = MAX(MOST_TOUCHES / l->block_count, LEAST_TOUCHES_OF_BLOCK);
    t->block_count = MIN(l->block_count, MOST_BLOCK_TIMES);
    t->blocks = alloc_zeroed(t->block_count, sizeof *t->blocks);
}

/* That of the slowest, unless they would have shared their work. */
static warp_clock clock_of_all(const tally *t, const running_block *r, uint32_t warps)
{
    warp_clock most = {0}, mean = {0};
    FOR_EACH_LANE (i, warps) {
        const warp_clock *own = &r->warps[i].clock;
        most = own->near + own->far > most.near + most.far ? *own : most;
        mean.near += own->near;
        mean.far += own->far;
    }
    if (!warps || !t->kernel->lowered.takes_tickets)
        return most;
    return (warp_clock){mean.near / lane_count(warps), .far = mean.far / lane_count(warps)};
}

void tally_add_block(tally *t, const closed_block *b)
{
    if (t->is_part) {
        *ARRAY_PUSH(t->closed, t->closed_count) = *b;
        return;
    }
    block_time *sum = &t->blocks[b->position % MOST_BLOCK_TIMES];
    sum->near += b->time.near;
    sum->far += b->time.far;
    for (int i = 0; i < SCHEDULERS; i++)
        sum->slots[i] += b->time.slots[i];
}

static uint64_t slots_of(const block_time *b)
{
    uint64_t sum = 0;
    for (int i = 0; i < SCHEDULERS; i++)
        sum += b->slots[i];
    return sum;
}

static void spread_slots(block_time *b, uint64_t slots)
{
    for (int i = 0; i < SCHEDULERS; i++)
        b->slots[i] = slots / SCHEDULERS;
}

static void close_block(tally *t, const running_block *r)
{
    warp_clock time = clock_of_all(t, r, r->all_warps);
    closed_block b = {r->position, {(uint64_t)time.near, .far = (uint64_t)MAX(time.far, 0)}};
    FOR_EACH_LANE (i, r->all_warps)
        b.time.slots[i % SCHEDULERS] += (uint64_t)r->warps[i].clock.slots;
    if (t->kernel->lowered.takes_tickets)
        spread_slots(&b.time, slots_of(&b.time));
    tally_add_block(t, &b);
}

void tally_block(tally *t, const block *b)
{
    uint32_t warp_count = b->launch->warp_count;
    running_block *r = side_get(&t->running, b->number, sizeof *r + warp_count * sizeof *r->warps);
    close_block(t, r);
    *r = (running_block){b->position, ALL_LANES >> (WARP_SIZE - warp_count),
                         .is_sampled = b->position % t->processor_count % t->sample_stride == 0};
    memset(r->warps, 0, warp_count * sizeof *r->warps);
}

void tally_stretch(tally *t, const stretch *s)
{
    // All is read before anything is written, as this runs for every few instructions.
    const timed_function *f = tally_function(t, s->function);
    const op *last = s->last;
    const warp *w = s->warp;
    bool is_instruction = last->kind != OP_BRANCH || last->weight;
    size_t first = s->first->instruction, end = last->instruction + is_instruction;
    int lanes = (int)lane_count(s->active);
    instruction_tally *entered = &f->tallies[first], *left = &f->tallies[end];
    struct running_warp *own =
        &((running_block *)t->running.entries[s->block_number])->warps[w->index];
    const warp_clock *from = &f->clock_before[first], *to = &f->clock_before[end];
    own->clock = (warp_clock){own->clock.near + (to->near - from->near),
                              own->clock.far + (to->far - from->far),
                              own->clock.slots + (to->slots - from->slots)};
    entered->run_step++;
    entered->lane_step += lanes;
    left->run_step--;
    left->lane_step -= lanes;
    own->in_batch = L1_BATCH;
    if (w->poll && last->kind == OP_BRANCH && last->branch.loops_back && s->taking) {
        // How often a warp polls in vain is the doing of the simulator's schedule.
        if (w->poll == w->last_poll)
            own->clock = own->at_last_round;
        own->at_last_round = own->clock;
    }
}

void tally_barrier(tally *t, const block *b, uint32_t waiting_warps)
{
    running_block *r = t->running.entries[b->number];
    waiting_warps &= r->all_warps;
    warp_clock met = clock_of_all(t, r, waiting_warps);
    met.near += sim_settings.card.barrier_cycles +
                sim_settings.card.barrier_warp_cycles * (lane_count(waiting_warps) - 1.0);
    FOR_EACH_LANE (i, waiting_warps) {
        met.slots = r->warps[i].clock.slots;
        r->warps[i].clock = met;
    }
}

/* On the simulator the first warp to run draws all the tickets. On a card all draw alike. */
static void share_work_evenly(tally *t)
{
    block_time sum = {0};
    uint64_t slots = 0, most_slots = 0;
    for (const block_time *b = t->blocks; b < t->blocks + t->block_count; b++) {
        sum.near += b->near;
        sum.far += b->far;
        slots += slots_of(b);
        most_slots = MAX(most_slots, slots_of(b));
    }
    if (2 * most_slots <= slots)
        return;
    block_time mean = {sum.near / t->block_count, .far = sum.far / t->block_count};
    spread_slots(&mean, slots / t->block_count);
    for (size_t i = 0; i < t->block_count; i++)
        t->blocks[i] = mean;
}

static int in_order_of_text(const void *left, const void *right)
{
    const ptx_function *a = (*(timed_function *const *)left)->function->source;
    const ptx_function *b = (*(timed_function *const *)right)->function->source;
    return (a > b) - (a < b);
}

void tally_end(tally *t)
{
    // The kernel stays first. Which of the others ran first is a matter of chance.
    qsort(t->functions + 1, t->function_count - 1, sizeof(timed_function *), in_order_of_text);
    for (size_t i = 0; i < t->running.count; i++)
        if (t->running.entries[i])
            close_block(t, t->running.entries[i]);
    if (t->kernel->lowered.takes_tickets && t->block_count)
        share_work_evenly(t);
}

void tally_clear(tally *t)
{
    for (size_t i = 0; i < t->function_count; i++) {
        free(t->functions[i]->tallies);
        t->functions[i]->tallies = NULL;
        if (t->is_part)
            free(t->functions[i]);
    }
    for (size_t i = 0; i < ATOMIC_WAVES; i++)
        if (t->atomics[i])
            free(t->atomics[i]);
    side_clear(&t->running, free);
    free(t->functions);
    free(t->blocks);
    free(t->closed);
    t->l1.count = t->l2.count = 0;
    *t = (tally){.store = t->store, .l1 = t->l1, .l2 = t->l2, .spare = t->spare};
}

void tally_destroy(tally *t)
{
    tally_clear(t);
    free(t->l1.items);
    free(t->l2.items);
    free(t->spare.items);
}
